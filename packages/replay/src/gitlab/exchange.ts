import { HttpError, type Reply } from "../forge/exchange.ts";

export const HOST = "gitlab.localhost";

export interface Account {
  login: string;
  /** A token with `read_api` changes nothing. */
  scope: "api" | "read_api";
}

/** An error of GitLab's REST API. Its `message` is a text, a list of texts, or such a list for each field. */
export class Refusal extends HttpError {
  constructor(
    private readonly status: number,
    private readonly body: { message: string | string[] | Record<string, string[]> } | { error: string },
  ) {
    super(JSON.stringify(body));
  }

  static notFound(thing?: string): Refusal {
    return new Refusal(404, { message: thing ? `404 ${thing} Not Found` : "404 Not found" });
  }

  static forbidden(): Refusal {
    return new Refusal(403, { message: "403 Forbidden" });
  }

  static invalid(field: string, fault: string): Refusal {
    return new Refusal(400, { message: { [field]: [fault] } });
  }

  reply(): Reply {
    return { status: this.status, body: this.body };
  }
}

export function found<T>(thing: T | undefined, name?: string): T {
  if (thing === undefined) throw Refusal.notFound(name);
  return thing;
}
