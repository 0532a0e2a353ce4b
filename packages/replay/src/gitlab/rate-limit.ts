import { plainText, type Reply, withHeaders } from "../forge/exchange.ts";

/** A number of requests that may be made within some seconds from now. */
export class RateLimit {
  private observed = 0;
  private readonly resetAt: number;

  constructor(
    private readonly requests: number,
    seconds: number,
  ) {
    this.resetAt = Date.now() + seconds * 1000;
  }

  /** GitLab refuses in plain text, before the request reaches its API. */
  async around(serve: () => Promise<Reply>): Promise<Reply> {
    const secondsLeft = Math.ceil((this.resetAt - Date.now()) / 1000);
    if (secondsLeft <= 0) return serve();
    const headers = {
      "ratelimit-limit": `${this.requests}`,
      "ratelimit-observed": `${++this.observed}`,
      "ratelimit-remaining": `${Math.max(0, this.requests - this.observed)}`,
      "ratelimit-reset": `${Math.ceil(this.resetAt / 1000)}`,
    };
    if (this.observed <= this.requests) return withHeaders(await serve(), headers);
    return withHeaders(plainText(429, "Retry later\n"), { ...headers, "retry-after": `${secondsLeft}` });
  }
}
