import type { Diagnosis } from "@candyland/contracts";
import type { Env, run } from "@candyland/process";
import { z } from "zod";
import type { Settings } from "../../config/settings/settings.ts";
import type { HostedRepo } from "../../config/settings/spec.ts";
import { excerpt } from "../../text/strings.ts";
import type { ForgeClient, OpenedPr, PrDraft, PrText } from "../forge.ts";
import { diagnoseClient, noAccess, requireSameAccount } from "../shared/accounts.ts";
import { isDeclined, unlessDeclined } from "../shared/api-client.ts";
import { behindSshAlias, parseRemoteUrl } from "../shared/remote-url.ts";
import { agentCommands } from "./agent-commands.ts";
import { dialect, withoutRunnableLines } from "./dialect.ts";
import { GitLabConversations } from "./gitlab-conversations.ts";
import { Glab } from "./glab.ts";
import { projectAt } from "./instances.ts";
import { canWrite, DEVELOPER } from "./members.ts";
import { sandboxLogin } from "./sandbox-login.ts";
import {
  apiPathOf,
  draftMarkOf,
  isFromFork,
  MergeRequest,
  mergeRequestPath,
  openedPr,
  Project,
  Token,
  User,
  visibilityOf,
  withoutDraftMark,
} from "./shapes.ts";

const MINIMUM_VERSION = "1.60.0";
const TITLE_CHARACTERS = 255;
const DRAFT_MARK = "Draft: ";

/** Leaves room for the mark of the cut. The cut comes first, since it may end a code block. */
const descriptionOf = (body: string) => withoutRunnableLines(excerpt(body, dialect.bodyCharacters - 100));

const marked = (mark: string, title: string) =>
  [...(mark ? mark + withoutDraftMark(title) : title)].slice(0, TITLE_CHARACTERS).join("");

class GitLab implements ForgeClient {
  readonly kind = "gitlab";
  readonly dialect = dialect;
  readonly agentCommands = agentCommands;
  readonly conversations: GitLabConversations;

  constructor(private readonly glab: Glab) {
    this.conversations = new GitLabConversations(glab);
  }

  async recognise(urls: string[]): Promise<HostedRepo | null> {
    const instances = this.glab.instances();
    for (const remote of urls.flatMap((url) => parseRemoteUrl(url) ?? [])) {
      const direct = projectAt(instances, remote);
      if (direct) return direct;
      const host = remote.overSsh && (await behindSshAlias(remote.host, this.glab.env));
      const aliased = host && projectAt(instances, { ...remote, host });
      if (aliased) return aliased;
    }
    return null;
  }

  async identify(repo: HostedRepo): Promise<HostedRepo> {
    return (await this.#lookUp(repo)).hosted;
  }

  async admit(repo: HostedRepo): Promise<HostedRepo> {
    const { hosted, user, project } = await this.#lookUp(repo);
    if (project.archived) throw noAccess(repo, "is archived");
    if (project.merge_requests_access_level === "disabled") throw noAccess(repo, "has merge requests turned off");
    const roles = Object.values(project.permissions ?? {});
    // `permissions` leaves out a role that comes from a group that the project is shared with.
    const mayPush =
      user.is_admin ||
      roles.some((role) => role && role.access_level >= DEVELOPER) ||
      (await canWrite(this.glab, hosted, user.id));
    if (!mayPush) throw noAccess(repo, `does not let the glab account ${user.username} push`);
    return hosted;
  }

  async confirmAccount(repo: HostedRepo): Promise<void> {
    requireSameAccount(this.glab, repo, await this.#accountOn(repo.host));
  }

  gitCredentials({ scheme, host }: HostedRepo): [string, string][] {
    const instance = this.glab.instanceAt(host);
    const helper = instance && this.glab.credentialHelper(instance);
    return helper ? [[`credential.${scheme}://${host}.helper`, helper]] : [];
  }

  loginVariables(repos: HostedRepo[]): Promise<Env> {
    return sandboxLogin(this.glab, repos);
  }

  async ensurePr(repo: HostedRepo, { earlierPr, branch, base, title, body, draft }: PrDraft): Promise<OpenedPr> {
    const existing = await this.findPr(repo, branch);
    if (existing && (existing.state === "open" || existing.number !== earlierPr)) return existing;
    try {
      return await this.glab.write(
        repo.host,
        "POST",
        `${apiPathOf(repo)}/merge_requests`,
        MergeRequest.transform(openedPr),
        {
          source_branch: branch,
          target_branch: base,
          title: marked(draft ? DRAFT_MARK : "", title),
          description: descriptionOf(body),
        },
      );
    } catch (error) {
      // A request that seemed lost may have got through.
      const found = isDeclined(error, 409) && (await this.findPr(repo, branch));
      return found && found.number !== existing?.number ? found : Promise.reject(error);
    }
  }

  async findPr(repo: HostedRepo, branch: string): Promise<OpenedPr | undefined> {
    const query = new URLSearchParams({ source_branch: branch, state: "all" });
    const found = await this.glab.all(repo.host, `${apiPathOf(repo)}/merge_requests?${query}`, MergeRequest);
    // A fork may have a branch of the same name.
    const own = found.filter((request) => !isFromFork(request));
    return own.map(openedPr).toSorted((a, b) => b.number - a.number)[0];
  }

  async setPrText(repo: HostedRepo, number: number, { title, body }: PrText): Promise<void> {
    const path = mergeRequestPath(repo, number);
    const titleOnceMarked = async (title: string) =>
      marked(draftMarkOf((await this.glab.get(repo.host, path, MergeRequest)).title), title);
    await this.glab.write(repo.host, "PUT", path, z.unknown(), {
      title: title && (await titleOnceMarked(title)),
      description: descriptionOf(body),
    });
  }

  async setDraft(repo: HostedRepo, number: number, draft: boolean): Promise<OpenedPr> {
    const path = mergeRequestPath(repo, number);
    const request = await this.glab.get(repo.host, path, MergeRequest);
    if (request.draft === draft) return openedPr(request);
    const title = marked(draft ? DRAFT_MARK : "", withoutDraftMark(request.title));
    return this.glab.write(repo.host, "PUT", path, MergeRequest.transform(openedPr), { title });
  }

  /** Says nothing to those who have not set glab up. */
  async diagnose(): Promise<Diagnosis[]> {
    const hosts = this.glab.instances().flatMap(({ isInUse, address }) => (isInUse ? [address] : []));
    if (hosts.length === 0) return [];
    return diagnoseClient(this.glab, {
      minimum: MINIMUM_VERSION,
      hosts,
      accountOn: (host) => this.#accountOn(host),
      missingScope: (host) => this.#missingScope(host),
    });
  }

  /** GitLab tells the scopes of an access token only. One from OAuth has those that glab asked for. */
  async #missingScope(host: string): Promise<string | undefined> {
    const token = await this.glab.get(host, "personal_access_tokens/self", Token).catch(() => undefined);
    return token && !token.scopes.includes("api") ? "api" : undefined;
  }

  async #lookUp(repo: HostedRepo) {
    const user = await this.glab.get(repo.host, "user", User);
    const project = await this.glab.get(repo.host, apiPathOf(repo), Project).catch(unlessDeclined(404));
    if (!project) throw noAccess(repo, `does not exist, or the glab account ${user.username} cannot see it`);
    const [, owner = repo.owner, name = repo.name] = project.path_with_namespace.match(/^(.+)\/(.+)$/) ?? [];
    const visibility = visibilityOf(project, "repository");
    return { user, project, hosted: { ...repo, owner, name, account: user.username, visibility } };
  }

  async #accountOn(host: string): Promise<string> {
    return (await this.glab.get(host, "user", User)).username;
  }
}

/** `runGlab` replaces the way in which the `glab` program is run. */
export const gitlab = (settings: Settings, env: Env, signal?: AbortSignal, runGlab?: typeof run): ForgeClient =>
  new GitLab(new Glab(env.CANDYLAND_GLAB || settings.glab, env, signal, runGlab));
