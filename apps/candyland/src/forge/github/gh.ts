import { tmpdir } from "node:os";
import { type Env, MissingProgramError, run } from "@candyland/process";
import type { z } from "zod";
import { Blocked, Outage } from "../../faults.ts";
import { excerpt } from "../../text.ts";

const ALLOW_ESCAPES = "--allow-escape-sequences";
const REMEMBERED_ANSWERS = 100;
const TIMEOUT_MS = 120_000;
/** gh's exit code when it has no login at all. */
const NEEDS_LOGIN = 4;

export const INSTALL_GH = "Install the GitHub CLI (https://cli.github.com), or set CANDYLAND_GH to its path.";

const unreachable =
  /error connecting|dial tcp|connection (refused|reset)|no such host|timeout|\bEOF\b|network is unreachable|deadline exceeded/i;

/** GitHub understood the request and turned it down. */
class Declined extends Blocked {
  constructor(
    readonly status: number | undefined,
    readonly said: string,
    request: string,
  ) {
    super("github-refused", `GitHub refused ${request}: ${said}\nMend that, then try again.`);
  }
}

function parseAnswer(host: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Outage(`Something else answers in place of GitHub (${host}): ${excerpt(text, 300)}`, { cause: error });
  }
}

/** The `gh` program. Requests go through `gh api`, which behaves alike in every version. */
export class Gh {
  readonly #answers = new Map<string, { etag: string; json: unknown }>();

  constructor(
    readonly program: string,
    readonly env: Env,
    private readonly signal?: AbortSignal,
  ) {}

  async run(args: string[], input?: string) {
    const env = {
      ...this.env,
      GH_PROMPT_DISABLED: "1",
      GH_NO_UPDATE_NOTIFIER: "1",
      NO_COLOR: "1",
      CLICOLOR_FORCE: "0",
      GH_FORCE_TTY: "",
      GH_DEBUG: "",
    };
    try {
      return await run(this.program, args, { cwd: tmpdir(), env, input, signal: this.signal, timeoutMs: TIMEOUT_MS });
    } catch (error) {
      if (!(error instanceof MissingProgramError)) throw error;
      throw new Blocked("missing-program", `${this.program} was not found. ${INSTALL_GH}`, { cause: error });
    }
  }

  async api<T>(
    host: string,
    method: "GET" | "POST" | "PATCH",
    path: string,
    answer: z.ZodType<T>,
    body?: object,
  ): Promise<T> {
    const args = ["api", "--hostname", host, "--method", method, path, ...(body ? ["--input", "-"] : [])];
    const result = await this.run(args, body && JSON.stringify(body));
    if (result.code !== 0) throw failure(host, `${method} ${path}`, result);
    return answer.parse(parseAnswer(host, result.stdout));
  }

  async text(host: string, path: string): Promise<string> {
    const args = ["api", "--hostname", host, path];
    const first = await this.run(args);
    // A gh that holds back text with colour codes names the flag that allows it. Older ones have no such flag.
    const result =
      first.code !== 0 && first.stderr.includes(ALLOW_ESCAPES) ? await this.run([...args, ALLOW_ESCAPES]) : first;
    if (result.code !== 0) throw failure(host, `GET ${path}`, result);
    return result.stdout;
  }

  /** A conditional GET. An answer of "not modified" does not count against the rate limit. */
  async getIfChanged<T>(host: string, path: string, answer: z.ZodType<T>): Promise<T> {
    const known = this.#answers.get(path);
    const condition = known ? ["--header", `If-None-Match: ${known.etag}`] : [];
    const result = await this.run(["api", "--hostname", host, "--include", ...condition, path]);
    const [, head = "", body = ""] = result.stdout.match(/^(HTTP\/.*?)\r?\n\r?\n(.*)$/s) ?? [];
    const header = (name: string) => head.match(new RegExp(`^${name}: *(.*?)\r?$`, "im"))?.[1];
    if (known && /^\S+ 304/.test(head)) return answer.parse(known.json);
    if (result.code !== 0) throw failure(host, `GET ${path}`, { ...result, stdout: body }, limitLiftsAt(header));

    const [json, etag] = [parseAnswer(host, body), header("etag")];
    this.#answers.delete(path);
    if (etag) this.#answers.set(path, { etag, json });
    for (const old of [...this.#answers.keys()].slice(0, -REMEMBERED_ANSWERS)) this.#answers.delete(old);
    return answer.parse(json);
  }
}

function limitLiftsAt(header: (name: string) => string | undefined): number | undefined {
  if (header("retry-after")) return Date.now() + Number(header("retry-after")) * 1000;
  return header("x-ratelimit-remaining") === "0" ? Number(header("x-ratelimit-reset")) * 1000 : undefined;
}

function failure(
  host: string,
  request: string,
  { code, stdout, stderr, timedOut }: Awaited<ReturnType<typeof run>>,
  until?: number,
): Error {
  const status = Number(stderr.match(/HTTP (\d{3})/)?.[1]) || undefined;
  const said = excerpt(`${stderr.trim()} ${stdout.trim()}`.trim(), 2000);
  if (status === 401 || code === NEEDS_LOGIN || (!status && /gh auth login/.test(stderr))) {
    return new Blocked(
      "gh-login",
      `gh is not logged in to ${host}. Run \`gh auth login --hostname ${host}\`, then try again.`,
    );
  }
  const isPassing = status
    ? status >= 500 || status === 429 || /rate limit/i.test(said)
    : timedOut || unreachable.test(said);
  if (isPassing) return new Outage(`GitHub (${host}) is not answering: ${said || "timed out"}`, { until });
  return new Declined(status, said, request);
}

export const isDeclined = (error: unknown, status: number): error is Declined =>
  error instanceof Declined && error.status === status;
