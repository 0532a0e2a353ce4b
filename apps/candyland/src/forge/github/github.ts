import type { Diagnosis } from "@candyland/contracts";
import { type Env, findProgram, type run } from "@candyland/process";
import { z } from "zod";
import { probe } from "../../config/programs.ts";
import type { Settings } from "../../config/settings/settings.ts";
import type { HostedRepo } from "../../config/settings/spec.ts";
import { excerpt, shellQuoted } from "../../text/strings.ts";
import type { ForgeClient, OpenedPr, PrDraft, PrText } from "../forge.ts";
import { diagnoseClient, noAccess, requireSameAccount } from "../shared/accounts.ts";
import { isDeclined } from "../shared/api-client.ts";
import { behindSshAlias, parseRemoteUrl, withoutPort } from "../shared/remote-url.ts";
import { agentCommands } from "./agent-commands.ts";
import { dialect } from "./dialect.ts";
import { Gh, isRunByGitHub } from "./gh.ts";
import { GitHubConversations } from "./github-conversations.ts";
import { keyringLogin } from "./keyring-login.ts";
import {
  apiPathOf,
  DRAFT_PREFIX,
  openedPr,
  Pull,
  PullNode,
  Repository,
  User,
  visibilityOf,
  withoutDraftMark,
} from "./shapes.ts";

const MINIMUM_VERSION = "2.23.0";

/** The REST API cannot change whether a pull request is a draft. */
const draftMutation = (field: string) =>
  `mutation SetDraft($id: ID!) { ${field}(input: { pullRequestId: $id }) { clientMutationId } }`;

/** Leaves room for the mark of the cut. */
const truncateBody = (body: string) => excerpt(body, dialect.bodyCharacters - 100);

const canonicalHost = (host: string) => host.replace(/^(ssh|www)\.(?=github\.com$)/, "");

class GitHub implements ForgeClient {
  readonly kind = "github";
  readonly dialect = dialect;
  readonly agentCommands = agentCommands;
  readonly conversations: GitHubConversations;

  constructor(private readonly gh: Gh) {
    this.conversations = new GitHubConversations(gh);
  }

  async recognise(urls: string[]): Promise<HostedRepo | null> {
    const named = this.gh.env.GH_HOST?.toLowerCase();
    for (const { overSsh, ...remote } of urls.flatMap((url) => parseRemoteUrl(url) ?? [])) {
      if (remote.owner.includes("/")) continue;
      const repo: HostedRepo = { ...remote, forge: this.kind, host: canonicalHost(remote.host), account: null };
      // An ssh URL does not tell the port of the API.
      const withApiPort = (host: string) => (overSsh && named && withoutPort(named) === host ? named : host);
      if (await this.#isGitHub(withApiPort(repo.host))) return { ...repo, host: withApiPort(repo.host) };
      const host = overSsh ? withApiPort(canonicalHost(await behindSshAlias(repo.host, this.gh.env))) : repo.host;
      if (host !== repo.host && (await this.#isGitHub(host))) return { ...repo, host };
    }
    return null;
  }

  async identify(repo: HostedRepo): Promise<HostedRepo> {
    return (await this.#lookUp(repo)).hosted;
  }

  async admit(repo: HostedRepo): Promise<HostedRepo> {
    const { hosted, archived, permissions } = await this.#lookUp(repo);
    const { account } = hosted;
    if (archived) throw noAccess(repo, "is archived");
    if (account && permissions?.push === false) throw noAccess(repo, `does not let the gh account ${account} push`);
    return hosted;
  }

  async confirmAccount(repo: HostedRepo): Promise<void> {
    requireSameAccount(this.gh, repo, await this.#accountOn(repo.host));
  }

  gitCredentials({ scheme, host }: HostedRepo): [string, string][] {
    const program = findProgram(this.gh.program, this.gh.env);
    return program ? [[`credential.${scheme}://${host}.helper`, `!${shellQuoted(program)} auth git-credential`]] : [];
  }

  loginVariables(repos: HostedRepo[]): Promise<Env> {
    return keyringLogin(
      this.gh,
      repos.map(({ host }) => withoutPort(host)),
    );
  }

  async ensurePr(repo: HostedRepo, { earlierPr, ...draft }: PrDraft): Promise<OpenedPr> {
    const existing = await this.findPr(repo, draft.branch);
    if (existing && (existing.state === "open" || existing.number !== earlierPr)) return existing;
    const { branch: head, ...fields } = draft;
    try {
      return await this.gh.api(repo.host, "POST", `${apiPathOf(repo)}/pulls`, Pull.transform(openedPr), {
        ...fields,
        head,
        body: truncateBody(fields.body),
      });
    } catch (error) {
      if (!isDeclined(error, 422)) throw error;
      if (draft.draft && /draft pull requests are not supported/i.test(error.detail)) {
        return this.ensurePr(repo, { ...draft, earlierPr, draft: false, title: DRAFT_PREFIX + draft.title });
      }
      // A request that seemed lost may have got through.
      const found = await this.findPr(repo, head);
      return found && found.number !== existing?.number ? found : Promise.reject(error);
    }
  }

  async findPr(repo: HostedRepo, branch: string): Promise<OpenedPr | undefined> {
    const query = new URLSearchParams({ head: `${repo.owner}:${branch}`, state: "all" });
    const found = await this.gh.api(repo.host, "GET", `${apiPathOf(repo)}/pulls?${query}`, z.array(Pull));
    return found.map(openedPr).toSorted((a, b) => b.number - a.number)[0];
  }

  async setPrText(repo: HostedRepo, number: number, { title, body }: PrText): Promise<void> {
    const path = `${apiPathOf(repo)}/pulls/${number}`;
    const present = title === undefined ? undefined : await this.gh.api(repo.host, "GET", path, PullNode);
    await this.gh.api(repo.host, "PATCH", path, z.unknown(), {
      title: present?.title.startsWith(DRAFT_PREFIX) ? DRAFT_PREFIX + title : title,
      body: truncateBody(body),
    });
  }

  async setDraft(repo: HostedRepo, number: number, draft: boolean): Promise<OpenedPr> {
    const path = `${apiPathOf(repo)}/pulls/${number}`;
    const pull = await this.gh.api(repo.host, "GET", path, PullNode);
    const setTitle = (title: string) => this.gh.api(repo.host, "PATCH", path, Pull.transform(openedPr), { title });
    if (pull.title.startsWith(DRAFT_PREFIX)) return draft ? openedPr(pull) : setTitle(withoutDraftMark(pull.title));
    if (pull.draft === draft) return openedPr(pull);

    const query = draftMutation(draft ? "convertPullRequestToDraft" : "markPullRequestReadyForReview");
    try {
      await this.gh.api(repo.host, "POST", "graphql", z.unknown(), { query, variables: { id: pull.node_id } });
      return { ...openedPr(pull), draft };
    } catch (error) {
      // GraphQL gives a refusal the status of a success.
      if (draft && isDeclined(error, 200)) return setTitle(DRAFT_PREFIX + pull.title);
      throw error;
    }
  }

  diagnose(): Promise<Diagnosis[]> {
    const hosts = [this.gh.env.GH_HOST || "github.com"];
    return diagnoseClient(this.gh, { minimum: MINIMUM_VERSION, hosts, accountOn: (host) => this.#accountOn(host) });
  }

  async #lookUp(repo: HostedRepo) {
    const account = await this.#accountOn(repo.host);
    const found = await this.gh.api(repo.host, "GET", apiPathOf(repo), Repository).catch((error) => {
      const why = `does not exist, or the gh account ${account} cannot see it`;
      throw isDeclined(error, 404) ? noAccess(repo, why) : error;
    });
    const [owner = repo.owner, name = repo.name] = found.full_name?.split("/") ?? [];
    return { ...found, hosted: { ...repo, owner, name, account, visibility: visibilityOf(found) } };
  }

  /** An app's token, as in GitHub Actions, has no user. */
  #accountOn(host: string): Promise<string | null> {
    return this.gh.api(host, "GET", "user", User).then(
      ({ login }) => login,
      (error) => (isDeclined(error, 403) ? null : Promise.reject(error)),
    );
  }

  async #isGitHub(host: string): Promise<boolean> {
    const { program, env } = this.gh;
    if (isRunByGitHub(host) || host === env.GH_HOST?.toLowerCase()) return true;
    if (!findProgram(program, env)) return false;
    // gh offers a token from the environment to any host at all, so only a stored login marks one as GitHub Enterprise.
    const stored = Object.entries(env).filter(([name]) => !/^(GH|GITHUB)_(ENTERPRISE_)?TOKEN$/.test(name));
    for (const name of new Set([host, withoutPort(host)])) {
      const { code } = await probe(program, ["auth", "token", "--hostname", name], Object.fromEntries(stored));
      if (code === 0) return true;
    }
    return false;
  }
}

/** `runGh` replaces the way in which the `gh` program is run. */
export const github = (settings: Settings, env: Env, signal?: AbortSignal, runGh?: typeof run): ForgeClient =>
  new GitHub(new Gh(env.CANDYLAND_GH || settings.gh, env, signal, runGh));
