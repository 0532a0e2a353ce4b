import { tmpdir } from "node:os";
import { type Env, MissingProgramError, run } from "@candyland/process";
import type { z } from "zod";
import { Blocked, Outage } from "../../errors.ts";
import { excerpt } from "../../text/strings.ts";

const TIMEOUT_MS = 120_000;
export const PAGE_SIZE = 100;
const MOST_PAGES = 30;

/** The paths of as many pages of a list as are ever read. */
export function pagesOf(path: string): string[] {
  const query = `${path}${path.includes("?") ? "&" : "?"}per_page=${PAGE_SIZE}`;
  return Array.from({ length: MOST_PAGES }, (_, n) => `${query}&page=${n + 1}`);
}

const networkFailure =
  /error connecting|dial tcp|connection (refused|reset)|no such host|timeout|\bEOF\b|network is unreachable|deadline exceeded/i;

/** How a call of the program ended, and the HTTP response if one came. */
export interface Response extends Pick<Awaited<ReturnType<typeof run>>, "code" | "stderr" | "timedOut"> {
  status: number | undefined;
  header(name: string): string | undefined;
  body: string;
}

/** The forge understood the request and turned it down. */
class Declined extends Blocked {
  constructor(
    forge: string,
    readonly status: number | undefined,
    readonly detail: string,
    request: string,
  ) {
    super(`${forge.toLowerCase()}-refused`, `${forge} refused ${request}: ${detail}\nFix that, then try again.`);
  }
}

export const isDeclined = (error: unknown, ...statuses: number[]): error is Declined =>
  error instanceof Declined && statuses.some((status) => status === error.status);

/** For `catch`: gives nothing if the request was turned down with one of these statuses. */
export const unlessDeclined =
  (...statuses: number[]) =>
  (error: unknown): undefined => {
    if (!isDeclined(error, ...statuses)) throw error;
  };

/** A forge's command-line program, through whose `api` command all requests go. */
export abstract class ApiClient {
  /** The forge's name, and the program's own. */
  abstract readonly names: { forge: string; program: string };
  abstract readonly installRemedy: string;
  /** Variables that keep the program from asking, colouring its output or calling home. */
  abstract readonly quiet: Env;

  constructor(
    readonly program: string,
    readonly env: Env,
    private readonly signal?: AbortSignal,
    private readonly runProgram: typeof run = run,
  ) {}

  abstract loginRemedy(host: string): string;
  /** The variable whose token is sent to this host in place of any stored login. */
  protected abstract tokenVariable(host: string): string | undefined;
  /** Runs the `api` command with these arguments, against this host. */
  protected abstract request(host: string, args: string[], input?: string): Promise<Response>;
  protected abstract isLoggedOut(response: Response): boolean;
  /** Undefined unless this is a rate limit. Then the time at which it ends, or 0 if the headers do not say. */
  protected abstract rateLimitEnd(response: Response): number | undefined;

  /** What it means that the host has refused the login. */
  loginFailure(host: string): { problem: string; remedy: string } {
    const variable = this.tokenVariable(host);
    if (!variable) return { problem: `not logged in to ${host}`, remedy: this.loginRemedy(host) };
    return {
      problem: `not logged in to ${host}, which rejects the token in ${variable}`,
      remedy: `It may have expired or been revoked. Replace it, or unset it and run \`${this.names.program} auth login\``,
    };
  }

  async api<T>(
    host: string,
    method: "GET" | "POST" | "PATCH" | "PUT",
    path: string,
    answer: z.ZodType<T>,
    body?: object,
  ): Promise<T> {
    const args = ["--method", method, path, ...(body ? ["--input", "-"] : [])];
    const response = await this.request(host, args, body && JSON.stringify(body));
    return answer.parse(this.jsonOf(host, `${method} ${path}`, response));
  }

  protected bodyOf(host: string, request: string, response: Response): string {
    if (response.code !== 0) throw this.#failure(host, request, response);
    return response.body;
  }

  protected jsonOf(host: string, request: string, response: Response): unknown {
    const text = this.bodyOf(host, request, response);
    try {
      return JSON.parse(text);
    } catch (cause) {
      const message = `Something else answers in place of ${this.names.forge} (${host}): ${excerpt(text, 300)}`;
      throw new Outage(message, { cause });
    }
  }

  protected async runApi(args: string[], env: Env, input?: string): Promise<Response> {
    const { code, stdout, stderr, timedOut } = await this.run(["api", "--include", ...args], env, input);
    const [, head = "", body = stdout] = stdout.match(/^(HTTP\/.*?)\r?\n\r?\n(.*)$/s) ?? [];
    const status = Number(head.match(/^\S+ (\d{3})/)?.[1]) || undefined;
    const header = (name: string) => head.match(new RegExp(`^${name}: *(.*?)\r?$`, "im"))?.[1];
    return { code, stderr, timedOut, status, header, body };
  }

  protected async run(args: string[], more: Env = {}, input?: string) {
    const env = { ...this.env, ...more, ...this.quiet };
    try {
      const options = { cwd: tmpdir(), env, input, signal: this.signal, timeoutMs: TIMEOUT_MS };
      return await this.runProgram(this.program, args, options);
    } catch (error) {
      if (!(error instanceof MissingProgramError)) throw error;
      throw new Blocked("missing-program", `${this.program} was not found. ${this.installRemedy}`, { cause: error });
    }
  }

  /** When the next request is allowed: as the headers say, and otherwise a minute after a rate limit. */
  #retryTime(response: Response): number | undefined {
    const after = response.header("retry-after");
    if (after) return /^\d+$/.test(after) ? Date.now() + Number(after) * 1000 : Date.parse(after) || undefined;
    const end = this.rateLimitEnd(response);
    return end === 0 ? Date.now() + 60_000 : end;
  }

  #failure(host: string, request: string, response: Response): Error {
    const { forge, program } = this.names;
    const { status, body, stderr, timedOut } = response;
    if (status === 401 || this.isLoggedOut(response)) {
      const { problem, remedy } = this.loginFailure(host);
      return new Blocked(`${program}-login`, `${program} is ${problem}. ${remedy}, then try again.`);
    }
    const detail = excerpt(`${stderr.trim()} ${body.trim()}`.trim(), 2000);
    const until = this.#retryTime(response);
    // A status of success is here if the connection broke in the middle of the body. The program may wrap its message.
    const isTransient =
      status && status >= 400
        ? status >= 500 || until !== undefined
        : timedOut || networkFailure.test(detail.replace(/\s+/g, " "));
    if (isTransient) return new Outage(`${forge} (${host}) is not answering: ${detail || "timed out"}`, { until });
    return new Declined(forge, status, detail, request);
  }
}
