import { realpathSync } from "node:fs";
import { basename, relative, resolve, sep } from "node:path";
import type { Deliver, Kind, LaunchInput, Level, Preview, Role, RuntimeChoice } from "@candyland/contracts";
import type { Env } from "@candyland/process";
import { runtimeNamed, toolSourcesFor } from "../../agents/runtime-lookup.ts";
import { environmentForWork } from "../../config/environment/environment.ts";
import { toStored } from "../../config/environment/stored-environment.ts";
import { Redactor } from "../../config/secrets/redactor.ts";
import type { Found } from "../../config/secrets/variables.ts";
import { runtimeOfRole, withOnlyRole } from "../../config/settings/runtime-choice.ts";
import { choicesOf, loadNotifySettings, loadSettings } from "../../config/settings/settings.ts";
import { type RepoSpec, WorkSpec } from "../../config/settings/spec.ts";
import { asRefusal, badInput, Refusal } from "../../errors.ts";
import type { Forge } from "../../forge/forge.ts";
import { isSandboxed, requireSandbox, sandboxNotice } from "../../sandbox/availability.ts";
import { openedNotices } from "../../sandbox/opened-paths.ts";
import type { ProvidedFields } from "../../store/views/provided.ts";
import { headline } from "../../text/strings.ts";
import { Checkout } from "../../workspace/clone/checkout/checkout.ts";
import { diagnoseGit, Git } from "../../workspace/git/git.ts";
import { findLinks } from "../../workspace/links/find-links.ts";
import { requireMirrorable } from "../../workspace/mirror/obstacles.ts";
import { filesToCopy, secretsInCopies } from "../../workspace/setup/copied-files.ts";
import { type NewAttachment, planAttachments } from "../attachments/attachments.ts";
import type { Needs } from "../dependencies.ts";
import type { RepoNeeds } from "../open-repos.ts";
import { UserToolFinder } from "../user-tools/user-tools.ts";
import { estimate } from "./cost-estimate.ts";
import { readIntent } from "./issue-input.ts";
import { closedOnWorkersNotices, requireQueue } from "./remote.ts";
import { inspectRepo } from "./repo/inspect-repo.ts";
import { outsideDependencyNotices, relocationNotices, titleNotices, typedSecretNotices } from "./repo/notices.ts";
import { admitOpenedPaths } from "./repo/opened-paths.ts";
import { unseenFileNotices } from "./repo/unseen-files.ts";
import { describeRuntimes, requirePrices, requireRuntimes, runtimeNotices } from "./runtimes.ts";
import { scheduleOf } from "./schedule.ts";

export type LaunchNeeds = RepoNeeds & Needs<"runtimes" | "supervisor" | "attachmentsFolder" | "queue">;

/** A launch that has passed every check, and has created nothing yet. */
export interface Launch {
  preview: Omit<Preview, keyof ProvidedFields> & { follows: boolean };
  intent: string;
  spec: WorkSpec;
  env: Env;
  /** The secrets in the files that each repo's worktrees will get. */
  copied: Found[];
  /** The files that this launch attaches. They are copied when the work is created. */
  attachments: NewAttachment[];
  forge: Forge;
}

export interface LaunchRequest extends LaunchInput {
  kind: Kind;
  intent: string | undefined;
  level: Level;
  deliver: Deliver;
  /** The work pushes to the branch of a pull request, and opens none. */
  isOnPr?: boolean;
  /** False for work that starts no agent. */
  needsAgents?: boolean;
  /** Set for a single agent, whose runtime is then the only one that the work needs. */
  onlyRole?: Role;
  /** What the work that this one goes on from has chosen. */
  earlierChoices?: RuntimeChoice[];
}

const textField = { run: "prompt", quest: "objective", campaign: "input" };

/** Checks what work will need, before any token is spent. */
export class Preflight {
  constructor(
    private readonly deps: LaunchNeeds,

    private readonly configFile: string,
  ) {}

  check(request: LaunchRequest): Promise<Launch> {
    // A launch may be refused, so its secrets get a redactor of their own until there is work.
    const redactor = new Redactor(() => [this.deps.redactor]);
    redactor.learnFrom(this.deps.environments.ofLaunch(request.env));
    return this.#check(request, redactor).catch((error) => {
      if (error instanceof Error) error.message = redactor.redactSuspected(error.message);
      return asRefusal(error);
    });
  }

  async #check(request: LaunchRequest, redactor: Redactor): Promise<Launch> {
    const { kind, intent: ownWords, level, deliver, verify = [], surface = "api", needsAgents = true } = request;
    const { title: ownTitle, branch, draft, remote = false } = request;
    if (ownWords === undefined && request.issue === undefined)
      throw badInput(`${textField[kind]}: is missing; say what you want done, or name an issue.`);

    if (request.draft && deliver === "branch") throw badInput("--draft: no pull request opens with --deliver branch.");
    if (remote) await requireQueue(this.deps, request.env);
    const isRemoteRun = remote && kind === "run";
    // Leads and follow-ups work on this machine, also for remote work.
    const isAllRemote = isRemoteRun && !request.follow;
    const hasAgentsHere = needsAgents && !isAllRemote;

    const schedule = scheduleOf(request);
    const attachments = planAttachments(request.attachments ?? [], ownWords ?? "", this.deps.attachmentsFolder);
    const { runtimes } = this.deps;
    const { settings, choices, env, git, checkouts } = await this.#resolve(request);
    const sandboxed = isSandboxed(settings);
    if (sandboxed) await requireSandbox(env);
    const forge = this.deps.forge(settings, env);
    const options = { ...request, verify, isRemoteRun, git, forge, clones: this.deps.clones };
    const paths = checkouts.map(({ path }) => path);
    const [, ...inspected] = await Promise.all([
      hasAgentsHere && requireRuntimes(runtimes, settings, env, paths),
      ...checkouts.map((checkout) => inspectRepo(options, checkout)),
    ]);

    if (needsAgents && request.costCap) requirePrices(runtimes, settings);
    const specs = inspected.map(({ spec }) => spec);
    const rootOf = ({ gitDir, baseCommit }: RepoSpec) => this.deps.clones.of(gitDir, git).rootAt(baseCommit);
    // Work that only reports changes no library.
    const { repos, notices: links } = level === "L1" ? { repos: specs, notices: [] } : await findLinks(specs, rootOf);
    if (remote) await requireMirrorable(repos, this.deps.clones, git);
    const opened = sandboxed ? admitOpenedPaths(this.deps.sandboxes, { settings, repos }, env) : [];
    const copied = await Promise.all(
      inspected.map(async ({ checkout, spec }) =>
        secretsInCopies(checkout, await filesToCopy(checkout, spec.settings.copy)),
      ),
    );
    for (const found of copied) redactor.learnFound(found);
    redactor.learnFrom(env, Object.keys(toStored(env).hashes));
    const coder = runtimeNamed(runtimes, runtimeOfRole("coder", settings).runtime, settings);
    if (hasAgentsHere) await new UserToolFinder(toolSourcesFor(runtimes, coder, settings), git, redactor).find(repos);
    const mentions = { text: ownWords ?? "", attachments, isOnPr: request.isOnPr };
    const unseen = await Promise.all(
      repos.map(async (repo) => unseenFileNotices(git, repo, await rootOf(repo), mentions)),
    );
    const { intent, title, issue } = await readIntent(forge, repos, request.issue, ownWords);
    refusePublishedSecrets(redactor, request);
    const caps = { tokenCap: request.tokenCap ?? settings[`${kind}TokenCap`], costCap: request.costCap ?? null };
    const preview = {
      kind,
      title: headline(redactor.redactSuspected(request.title ?? title)),
      follows: request.follow ?? false,
      autonomyLevel: level,
      repos,
      sandboxed,
      ...caps,
      ...schedule,
      estimate: kind === "run" ? null : estimate(coder, settings, { level, remote }, caps),
      notices: [
        ...inspected.flatMap(({ notices }) => notices),
        ...unseen,
        links,
        titleNotices(repos, request.title),
        level === "L1" ? [] : await outsideDependencyNotices(repos, this.deps.clones, git),
        isAllRemote ? [] : relocationNotices(env, repos),
        typedSecretNotices(redactor, [intent, ...verify]),
        hasAgentsHere ? runtimeNotices(runtimes, settings, env) : [],
        isAllRemote ? describeRuntimes(settings) : [],
        isAllRemote ? [] : (sandboxNotice() ?? openedNotices(opened)),
        remote ? closedOnWorkersNotices(opened) : [],
      ].flat(),
    };
    const chosen = { title: ownTitle, branch, draft, remote, attachments, choices };
    const spec = WorkSpec.parse({ ...chosen, instruction: intent, issue, repos, verify, deliver, settings, surface });
    return { preview, intent, spec, env, copied, attachments, forge };
  }

  /** The settings, the repos and the environment that the work will have. */
  async #resolve({ env: sent, folders, earlierChoices, onlyRole, runtime, model, roles }: LaunchRequest) {
    const given = this.deps.environments.ofLaunch(sent);
    const choices = choicesOf(given, { runtime, model, roles }, earlierChoices);
    const loaded = loadSettings(this.configFile, given, choices);
    const settings = onlyRole ? withOnlyRole(loaded, onlyRole) : loaded;
    // These are otherwise read only when a notification is sent, so a bad one is refused now.
    loadNotifySettings(this.configFile, given);
    const gitIn = (env: Env) => new Git(this.deps.workFolder, env, settings.gitTimeoutMs);
    const checkouts = await findCheckouts(folders, gitIn(environmentForWork(given, []))).catch(async (error) => {
      // A git that is too old cannot find a checkout, so its version matters only now.
      const { state, detail, remedy } = await diagnoseGit(given);
      throw state === "error" ? new Refusal("git-program", `${detail}. ${remedy}`) : error;
    });
    const paths = [...checkouts.map(({ path }) => path), ...folders.map((folder) => resolve(folder))];
    const env = environmentForWork(given, paths);
    return { settings, choices, env, git: gitIn(env), checkouts };
  }
}

function refusePublishedSecrets(redactor: Redactor, request: LaunchRequest): void {
  for (const field of ["title", "branch"] as const) {
    const [secret] = redactor.secretsIn(request[field] ?? "");
    if (secret) throw badInput(`--${field} holds the value of ${secret}, which must not be published.`);
  }
}

/** The repositories that hold `folders`, each once, and each named after its folder. */
async function findCheckouts(folders: string[], git: Git) {
  const found = await Promise.all(folders.map((folder) => locate(folder, git)));
  const distinct = found.filter(({ gitDir }, n) => found.findIndex((other) => other.gitDir === gitDir) === n);
  const taken = new Set<string>();
  return distinct.map(({ path, gitDir }) => {
    const own = basename(path) || "repo";
    let name = own;
    for (let n = 2; taken.has(name.toLowerCase()); n++) name = `${own}-${n}`;
    taken.add(name.toLowerCase());
    const subfolders = new Set(found.filter((other) => other.gitDir === gitDir).map(({ subfolder }) => subfolder));
    return { path, gitDir, name, folders: subfolders.has("") ? undefined : [...subfolders] };
  });
}

/** The checkout that holds `folder`, and the way from its root to that folder. */
async function locate(folder: string, git: Git) {
  const checkout = await Checkout.containing(folder, git);
  return { ...checkout, subfolder: relative(checkout.path, realpathSync(folder)).replaceAll(sep, "/") };
}

/** The open pull request that `--pr` names, and the repository that it goes into. */
export async function readNamedPr({ spec, forge }: Launch, number: number) {
  const [repo, ...others] = spec.repos;
  if (!repo?.hosted || others.length > 0)
    throw badInput("--pr takes exactly one repo, and it must be on GitHub or GitLab.");
  const pr = await forge.conversations.readPr(repo.hosted, number).catch(asRefusal);
  if (pr.state !== "open") throw badInput(`Pull request ${number} is ${pr.state}.`);
  return { ...pr, hosted: repo.hosted };
}
