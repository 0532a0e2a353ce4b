import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Launch } from "@candyland/process";
import { type ApiClient, runApiCommand } from "../forge/api-command.ts";
import type { RawRequest, Reply } from "../forge/exchange.ts";
import { FakeForge } from "../forge/fake-forge.ts";
import { type GitRefusals, serveGit } from "../forge/git-http.ts";
import { listenOnLoopback } from "../loopback.ts";
import { type Account, HOST, Refusal } from "./exchange.ts";
import { Instance } from "./instance.ts";
import { Project, type ProjectSettings } from "./project.ts";
import { RateLimit } from "./rate-limit.ts";
import { API_PATH, serveRest } from "./rest/rest.ts";

const GLAB: ApiClient = {
  tokenVariable: "GITLAB_TOKEN",
  loggedOut: { code: 1, stderr: "\n   ERROR  \n\n  Unauthenticated.\n\n" },
  apiUrl: (env, hostname) => `http://${hostname ?? env.GITLAB_HOST}${API_PATH}`,
  complaint({ status, body }) {
    if (status < 300) return undefined;
    if (!("message" in body)) return `glab: HTTP ${status}`;
    // Of a message that is not a text, glab prints Go's form, and no status.
    return typeof body.message === "string" ? `glab: ${body.message} (HTTP ${status})` : `glab: ${goForm(body)}+`;
  },
};

const GIT_REFUSALS: GitRefusals = {
  noLogin: "HTTP Basic: Access denied.",
  noRepo: "The project you were looking for could not be found or you don't have permission to view it.",
  noPush: () => "You are not allowed to push code to this project.",
};

type NewProject = Partial<ProjectSettings & { owner: string; defaultBranch: string }>;

/** A self-hosted GitLab, for the real `glab` and git of one home folder. */
export class FakeGitLab extends FakeForge<Account> {
  readonly login = "tanuki";
  private readonly instance = new Instance<Project>();
  private rateLimit?: RateLimit;

  /** Logs in as `login`. */
  readonly env = { GITLAB_HOST: HOST, GITLAB_TOKEN: this.addAccount(this.login) };

  static async start(folder: string, home: string): Promise<FakeGitLab> {
    const gitlab = new FakeGitLab(HOST, folder);
    configureGlab(home, new URL(await listenOnLoopback(gitlab.newServer())).host);
    await gitlab.serveGitOf(home, GLAB.tokenVariable);
    return gitlab;
  }

  /** Opens no socket: `runGlab` stands in for `glab`, and git reaches each repo in its folder, with no access rules. */
  static inMemory(folder: string, home: string): FakeGitLab {
    const gitlab = new FakeGitLab(HOST, folder);
    gitlab.openFoldersTo(home);
    // No real glab may run, since nothing would lead it here.
    Object.assign(gitlab.env, { CANDYLAND_GLAB: join(folder, "no-glab") });
    return gitlab;
  }

  /** Does what running `glab api` against this GitLab does, with no process. */
  readonly runGlab = (_program: string, args: string[], launch: Launch) =>
    runApiCommand(GLAB, args, launch, (request) => this.answer(request));

  /** Gives a new token for that login. */
  addAccount(login: string, scope: Account["scope"] = "api"): string {
    return this.newToken("glpat-", { login, scope });
  }

  /** For that many seconds, the API answers only that many requests. */
  limitRate(requests: number, seconds: number): void {
    this.rateLimit = new RateLimit(requests, seconds);
  }

  /** An empty project; by default a private one in a subgroup, which only `login` can reach. */
  async createRepo(name: string, { owner = "acme/tools", defaultBranch = "main", ...chosen }: NewProject = {}) {
    const settings: ProjectSettings = {
      private: true,
      archived: false,
      ci: true,
      access: { [this.login]: "push" },
      groupAccess: {},
      sharedAccess: {},
      ...chosen,
    };
    const fullName = `${owner}/${name}`;
    const project = new Project(join(this.folder, `${fullName}.git`), defaultBranch, fullName, settings, this.instance);
    this.instance.projects.push(await project.init());
    return project;
  }

  protected refusal(status: number, message: string): Refusal {
    return new Refusal(status, { message });
  }

  protected async route(request: RawRequest, account: Account | undefined): Promise<Reply> {
    if (!request.url.pathname.startsWith(`${API_PATH}/`)) {
      const visible = this.instance.projects.filter((project) => project.isVisibleTo(account?.login));
      return serveGit(request, account?.login, visible, GIT_REFUSALS);
    }
    if (!account) throw this.refusal(401, "401 Unauthorized");
    const serve = () => serveRest(request, account, this.instance);
    return this.rateLimit ? this.rateLimit.around(serve) : serve();
  }
}

/** glab refuses a file that others can read. */
function configureGlab(home: string, apiHost: string): void {
  const folder = join(home, ".config", "glab-cli");
  const config = `check_update: false
telemetry: false
host: ${HOST}
hosts:
  ${HOST}:
    api_protocol: http
    git_protocol: http
    api_host: ${apiHost}
`;
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "config.yml"), config, { mode: 0o600 });
}

/** As Go's `%v` prints parsed JSON. */
function goForm(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(goForm).join(" ")}]`;
  if (typeof value !== "object" || value === null) return `${value}`;
  const entries = Object.entries(value).map(([key, inner]) => `${key}:${goForm(inner)}`);
  return `map[${entries.join(" ")}]`;
}
