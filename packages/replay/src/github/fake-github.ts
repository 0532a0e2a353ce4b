import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Launch } from "@candyland/process";
import { type ApiClient, runApiCommand } from "../forge/api-command.ts";
import { type RawRequest, type Reply, withHeaders } from "../forge/exchange.ts";
import { FakeForge } from "../forge/fake-forge.ts";
import { type GitRefusals, serveGit } from "../forge/git-http.ts";
import { writeFiles } from "../git.ts";
import { type Account, HOST, Refusal } from "./exchange.ts";
import { serveGraphql } from "./graphql.ts";
import { HostedRepo, type RepoSettings } from "./hosted-repo.ts";
import { serveRest } from "./rest.ts";

const SCOPES = "read:org, repo, workflow";

const GH: ApiClient = {
  tokenVariable: "GH_TOKEN",
  loggedOut: { code: 4, stderr: "To get started with GitHub CLI, please run:  gh auth login\n" },
  apiUrl: (env, hostname) => `http://api.${hostname ?? env.GH_HOST}`,
  complaint({ status, body }) {
    if (status < 300) return "errors" in body ? "gh: the GraphQL request failed" : undefined;
    return "message" in body ? `gh: ${body.message} (HTTP ${status})` : `gh: HTTP ${status}`;
  },
};

const GIT_REFUSALS: GitRefusals = {
  noLogin: "Invalid username or token.",
  noRepo: "Repository not found.",
  noPush: (fullName, login) => `Permission to ${fullName}.git denied to ${login}.`,
};

type NewRepo = Partial<RepoSettings & { owner: string; defaultBranch: string }>;

/** GitHub, for the real `gh` and git of one home folder. */
export class FakeGitHub extends FakeForge<Account> {
  readonly login = "octocat";
  private readonly repos: HostedRepo[] = [];

  /** Logs in as `login`. */
  readonly env = {
    GH_HOST: HOST,
    GH_TOKEN: this.addAccount(this.login),
    GH_NO_UPDATE_NOTIFIER: "1",
    GH_TELEMETRY: "false",
  };

  static async start(folder: string, home: string): Promise<FakeGitHub> {
    mkdirSync(folder, { recursive: true });
    const github = new FakeGitHub(HOST, folder);
    // Through a socket, even a `gh` call meant for another host goes nowhere else.
    const socket = join(folder, "gh.sock");
    await once(github.newServer().listen(socket), "listening");
    writeFiles(home, { ".config/gh/config.yml": `version: "1"\nhttp_unix_socket: ${JSON.stringify(socket)}\n` });
    await github.serveGitOf(home, GH.tokenVariable);
    return github;
  }

  /** Opens no socket: `runGh` stands in for `gh`, and git reaches each repo in its folder, with no access rules. */
  static inMemory(folder: string, home: string): FakeGitHub {
    mkdirSync(folder, { recursive: true });
    const github = new FakeGitHub(HOST, folder);
    github.openFoldersTo(home);
    // No real gh may run, since nothing would lead it here.
    Object.assign(github.env, { CANDYLAND_GH: join(folder, "no-gh") });
    return github;
  }

  /** Does what running `gh api` against this GitHub does, with no process. */
  readonly runGh = (_program: string, args: string[], launch: Launch) =>
    runApiCommand(GH, args, launch, (request) => this.answer(request));

  /** Gives a new token for that login: a fine-grained one if it has `permissions`. */
  addAccount(login: string, permissions?: Account["permissions"]): string {
    return this.newToken(permissions ? "github_pat_" : "ghp_", { login, permissions });
  }

  /** An empty repo; by default a private one that only `login` can reach. */
  async createRepo(
    name: string,
    { owner = "acme", defaultBranch = "main", ...chosen }: NewRepo = {},
  ): Promise<HostedRepo> {
    const settings: RepoSettings = { private: true, drafts: true, access: { [this.login]: "push" }, ...chosen };
    const repo = new HostedRepo(join(this.folder, owner, `${name}.git`), defaultBranch, owner, name, settings);
    this.repos.push(await repo.init());
    return repo;
  }

  protected refusal(status: number, message: string): Refusal {
    return new Refusal(status, message);
  }

  protected async route(request: RawRequest, account: Account | undefined): Promise<Reply> {
    const visible = this.repos.filter((repo) => repo.isVisibleTo(account?.login));
    if (request.url.host === HOST) return serveGit(request, account?.login, visible, GIT_REFUSALS);
    if (!account) throw new Refusal(401, "Bad credentials");
    const serve = request.url.pathname === "/graphql" ? serveGraphql : serveRest;
    return withHeaders(await serve(request, account, visible), { "x-oauth-scopes": SCOPES });
  }
}
