import { devNull } from "node:os";
import { type Env, findProgram } from "@candyland/process";
import { z } from "zod";
import { Blocked } from "../../errors.ts";
import { shellQuoted } from "../../text/strings.ts";
import { ApiClient, isDeclined, pagesOf, type Response } from "../shared/api-client.ts";
import { addressesOf, type Instance, knownInstances, TOKEN_VARIABLES } from "./instances.ts";

/** glab takes an empty variable for an unset one. */
const WITHOUT_LOGIN_VARIABLES = Object.fromEntries([...TOKEN_VARIABLES, "GITLAB_API_HOST"].map((name) => [name, ""]));

const CREDENTIAL_COMMAND = ["auth", "git-credential", "get"];

/** The `glab` program. Requests go through `glab api`, and only to a host that the user's glab knows. */
export class Glab extends ApiClient {
  readonly names = { forge: "GitLab", program: "glab" };
  readonly installRemedy =
    "Install the GitLab CLI (https://gitlab.com/gitlab-org/cli), or set CANDYLAND_GLAB to its path.";
  readonly quiet = {
    GLAB_CHECK_UPDATE: "false",
    GLAB_SEND_TELEMETRY: "false",
    GLAB_DEBUG_HTTP: "false",
    NO_COLOR: "1",
  };

  /** Read each time, since the user may log in while work waits. */
  instances(): Instance[] {
    return knownInstances(this.env);
  }

  instanceAt(host: string): Instance | undefined {
    return this.instances().find((instance) => addressesOf(instance).includes(host));
  }

  loginRemedy(host: string): string {
    const name = this.instanceAt(host)?.name ?? host;
    return `Run \`glab auth login --hostname ${name}\`, or set GITLAB_HOST to ${name} and GITLAB_TOKEN to a token for it`;
  }

  get<T>(host: string, path: string, answer: z.ZodType<T>): Promise<T> {
    return this.api(host, "GET", path, answer);
  }

  async text(host: string, path: string): Promise<string> {
    return this.bodyOf(host, `GET ${path}`, await this.request(host, ["--method", "GET", path]));
  }

  /** Every page of a list. GitLab filters some lists after paging, so a short page need not be the last. */
  async all<T>(host: string, path: string, item: z.ZodType<T>): Promise<T[]> {
    const items: T[] = [];
    for (const query of pagesOf(path)) {
      const response = await this.request(host, ["--method", "GET", query]);
      items.push(...z.array(item).parse(this.jsonOf(host, `GET ${query}`, response)));
      if (!response.header("x-next-page")) break;
    }
    return items;
  }

  /** The token of a login, wherever glab keeps it. One from OAuth is renewed first if it is due. */
  async tokenFor(instance: Instance): Promise<string | undefined> {
    const { stdout } = await this.run(CREDENTIAL_COMMAND, variablesFor(instance), credentialQuery(instance));
    return stdout.match(/^password=(.+)$/m)?.[1];
  }

  /** A credential helper for git. It asks under glab's name for the host, which may lack the port that git would give. */
  credentialHelper(instance: Instance): string | undefined {
    const program = findProgram(this.program, this.env);
    if (!program) return undefined;
    // glab takes the user's name from USER. GitLab accepts any name with a token, but not an empty one.
    const variables = Object.entries({ ...variablesFor(instance), ...this.quiet, USER: "oauth2" });
    const assignments = variables.map(([name, value]) => `${name}=${shellQuoted(value)}`);
    const query = credentialQuery(instance).trim().split("\n").map(shellQuoted);
    const ask = [...assignments, shellQuoted(program), ...CREDENTIAL_COMMAND].join(" ");
    return `!login() { test "$1" != get || printf '%s\\n' ${query.join(" ")} | ${ask}; }; login`;
  }

  /** GitLab leads a read of a project that has moved to its new place, but refuses a write. That is sent again by id. */
  async write<T>(host: string, method: "POST" | "PUT", path: string, answer: z.ZodType<T>, body: object): Promise<T> {
    try {
      return await this.api(host, method, path, answer, body);
    } catch (error) {
      const project = path.match(/^projects\/[^/]+/)?.[0];
      if (!project || !isDeclined(error, 405)) throw error;
      const { id } = await this.get(host, project, z.object({ id: z.number() }));
      return this.api(host, method, path.replace(project, `projects/${id}`), answer, body);
    }
  }

  protected async request(host: string, args: string[], input?: string): Promise<Response> {
    const instance = this.instanceAt(host);
    if (!instance) throw new Blocked("glab-login", `glab does not know ${host}. ${this.loginRemedy(host)}.`);
    // `--hostname` takes no port or folder. Without it, glab goes by GITLAB_HOST.
    const hostname = /[:/]/.test(instance.name) ? [] : ["--hostname", instance.name];
    const contentType = input ? ["--header", "Content-Type: application/json"] : [];
    return this.runApi([...hostname, ...contentType, ...args], variablesFor(instance), input);
  }

  protected tokenVariable(host: string): string | undefined {
    return this.instanceAt(host)?.takesVariables ? TOKEN_VARIABLES.find((name) => this.env[name]) : undefined;
  }

  /** With no token, or an OAuth login that cannot be renewed, glab fails before the request. */
  protected isLoggedOut({ status, stderr }: Response): boolean {
    return !status && /Unauthenticated|invalid_grant|glab\s+auth\s+login/.test(stderr);
  }

  protected rateLimitEnd({ status, header }: Response): number | undefined {
    return status === 429 ? Number(header("ratelimit-reset")) * 1000 || 0 : undefined;
  }
}

const credentialQuery = ({ scheme, name }: Instance) => `protocol=${scheme}\nhost=${name}\n`;

/** Aims glab at one host. It would otherwise prefer the remote of any repo that its folder lies in. */
const variablesFor = ({ name, takesVariables }: Instance): Env => ({
  ...(takesVariables ? {} : WITHOUT_LOGIN_VARIABLES),
  GITLAB_HOST: name,
  GIT_DIR: devNull,
});
