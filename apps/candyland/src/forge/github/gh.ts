import type { Env } from "@candyland/process";
import QuickLRU from "quick-lru";
import type { z } from "zod";
import { ApiClient, type Response } from "../shared/api-client.ts";
import { withoutPort } from "../shared/remote-url.ts";

const ALLOW_ESCAPES = "--allow-escape-sequences";
const REMEMBERED_ANSWERS = 100;
/** gh's exit code when it has no login at all. */
const NEEDS_LOGIN = 4;

/** Whether GitHub itself runs this host, as opposed to a GitHub Enterprise Server. */
export const isRunByGitHub = (host: string): boolean => /^github\.(com|localhost)$|\.ghe\.com$/.test(host);

/** The variables from which gh takes a token for this host, in its order. */
export const tokenVariablesFor = (host: string): [string, string] =>
  isRunByGitHub(host) ? ["GH_TOKEN", "GITHUB_TOKEN"] : ["GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"];

/** The `gh` program. Requests go through `gh api`, which behaves alike in every version. */
export class Gh extends ApiClient {
  readonly names = { forge: "GitHub", program: "gh" };
  readonly installRemedy = "Install the GitHub CLI (https://cli.github.com), or set CANDYLAND_GH to its path.";
  readonly quiet = {
    GH_PROMPT_DISABLED: "1",
    GH_NO_UPDATE_NOTIFIER: "1",
    NO_COLOR: "1",
    CLICOLOR_FORCE: "0",
    GH_FORCE_TTY: "",
    GH_DEBUG: "",
  };
  readonly #answers = new QuickLRU<string, { etag: string; json: unknown }>({ maxSize: REMEMBERED_ANSWERS });

  /** `gh auth login` takes no port. */
  loginRemedy(host: string): string {
    return withoutPort(host) === host
      ? `Run \`gh auth login --hostname ${host}\``
      : `Set GH_HOST to ${host} and GH_ENTERPRISE_TOKEN to a token for it`;
  }

  async text(host: string, path: string): Promise<string> {
    const first = await this.request(host, [path]);
    // A gh that holds back text with colour codes names the flag that allows it. Older ones have no such flag.
    const isHeldBack = first.code !== 0 && first.stderr.includes(ALLOW_ESCAPES);
    return this.bodyOf(host, `GET ${path}`, isHeldBack ? await this.request(host, [path, ALLOW_ESCAPES]) : first);
  }

  /** A conditional GET. An answer of "not modified" does not count against the rate limit. */
  async getIfChanged<T>(host: string, path: string, answer: z.ZodType<T>): Promise<T> {
    const known = this.#answers.get(path);
    const condition = known ? ["--header", `If-None-Match: ${known.etag}`] : [];
    const response = await this.request(host, [...condition, path]);
    if (known && response.status === 304) return answer.parse(known.json);

    const [json, etag] = [this.jsonOf(host, `GET ${path}`, response), response.header("etag")];
    if (etag) this.#answers.set(path, { etag, json });
    else this.#answers.delete(path);
    return answer.parse(json);
  }

  /** The host goes in `GH_HOST`, since `--hostname` takes no port. */
  protected async request(host: string, args: string[], input?: string): Promise<Response> {
    return this.runApi(args, { GH_HOST: host, ...(await this.#tokenForPort(host)) }, input);
  }

  protected isLoggedOut({ code, status, stderr }: Response): boolean {
    return code === NEEDS_LOGIN || (!status && /gh auth login/.test(stderr));
  }

  protected tokenVariable(host: string): string | undefined {
    return tokenVariablesFor(host).find((name) => this.env[name]);
  }

  protected rateLimitEnd({ status, stderr, body, header }: Response): number | undefined {
    if (status !== 429 && !(status === 403 && /rate limit/i.test(stderr + body))) return undefined;
    return (header("x-ratelimit-remaining") === "0" && Number(header("x-ratelimit-reset")) * 1000) || 0;
  }

  /** Older versions of gh look for a host's login under its name and port, and newer ones under its name alone. */
  async #tokenForPort(host: string): Promise<Env> {
    if (withoutPort(host) === host) return {};
    for (const name of [host, withoutPort(host)]) {
      const { code, stdout } = await this.run(["auth", "token", "--hostname", name]);
      if (code === 0) return { GH_ENTERPRISE_TOKEN: stdout.trim() };
    }
    return {};
  }
}
