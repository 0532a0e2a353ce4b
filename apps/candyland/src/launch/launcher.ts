import type { CampaignInput, QuestInput, Role, RunInput, SoloRole } from "@candyland/contracts";
import type { Env } from "@candyland/process";
import type { Supervisor } from "../engine/supervisor.ts";
import { Refusal } from "../faults.ts";
import type { Ports } from "../flows/context.ts";
import { environmentForWork } from "../settings/environment.ts";
import type { Settings } from "../settings/settings.ts";
import type { WorkSpec } from "../settings/spec.ts";
import { createWork } from "../store/creation.ts";
import { foldKey } from "../store/ledger.ts";
import { lookUp } from "../store/look-up.ts";
import type { WorkRow } from "../store/work-rows.ts";
import { asRefusal, type Launch, type Preflight, type Request } from "./preflight.ts";
import { parseTaskList } from "./task-list.ts";

const OPEN_APPROVALS_AT_L2 = 5;

const badInput = (message: string) => new Refusal(400, "bad-input", message);

/** Turns a request for a run, a quest or a campaign into work. */
export class Launcher {
  constructor(
    private readonly ports: Ports,
    private readonly preflight: Preflight,
    private readonly supervisor: Supervisor,
  ) {}

  async prepareRun({
    prompt,
    noPlan = false,
    attended = false,
    role,
    maxTurns,
    from,
    ...input
  }: RunInput): Promise<Launch> {
    const edits = role === "coder" || role === "debugger";
    if (role && (attended || input.deliver === "pr"))
      throw badInput("A single agent is not attended, and opens no pull request.");
    if (edits && input.autonomyLevel === "L1") throw badInput(`A ${role} edits, which L1 forbids.`);
    // A single agent publishes nothing, and one that only reads needs no more than L1 does.
    const level = role ? (edits ? "L2" : "L1") : (input.autonomyLevel ?? "L3");
    const deliver = role ? "branch" : (input.deliver ?? "pr");
    if (input.pr && (role || from || deliver === "branch"))
      throw badInput("--pr pushes to that pull request, so it takes no role, --from or --deliver branch.");
    const request: Request = { ...input, kind: "run", intent: prompt, level, deliver };
    const { spec, ...launch } = await this.#onPr(await this.preflight.check(request), request, input.pr);
    if ((noPlan || edits) && spec.repos.length > 1) throw badInput("This makes one task, so it takes one repo.");
    const settings = settingsFor(spec.settings, role, maxTurns);
    return {
      ...launch,
      spec: { ...spec, settings, noPlan, attended, role, from: from && (await this.#predecessor(from, spec)) },
    };
  }

  async prepareQuest(input: QuestInput): Promise<Launch> {
    const {
      objective,
      deliver = "pr",
      autonomyLevel: level = "L2",
      scope,
      safety,
      stopWhen,
      against,
      keepWatching = false,
    } = input;
    if (input.tasks !== undefined && against !== undefined)
      throw badInput("--tasks takes the place of discovery, so it cannot go with --against.");
    const tasks = input.tasks === undefined ? undefined : parseTaskList(input.tasks);
    const request: Request = { ...input, kind: "quest", intent: objective, level, deliver };
    const { launch, pr } = await this.#aimedAtPr(await this.preflight.check(request), request, input.pr);
    const maxOpenPrs = input.maxOpenPrs ?? (level === "L2" ? OPEN_APPROVALS_AT_L2 : undefined);
    const spec = { ...launch.spec, quest: { scope, safety, stopWhen, tasks, against, pr, keepWatching, maxOpenPrs } };
    this.#refuseTwin(spec);
    return { ...launch, spec };
  }

  prepareCampaign({ input: intent, autonomyLevel: level = "L2", ...input }: CampaignInput): Promise<Launch> {
    return this.preflight.check({ ...input, kind: "campaign", intent, level, deliver: "pr" });
  }

  create({ preview, intent, spec, env }: Launch): WorkRow {
    const { store, environments } = this.ports;
    if (preview.kind === "quest") this.#refuseTwin(spec);
    return createWork(store, preview, { intent, spec }, (id) => environments.hold(id, env, "launch"));
  }

  /** Gives work the environment of the shell that resumes or follows it. */
  renewEnvironment({ id }: WorkRow, given: Env): void {
    const { store, environments } = this.ports;
    const checkouts = store.work.input(id).spec.repos.map(({ path }) => path);
    const env = environmentForWork(environments.ofLaunch(given), checkouts);
    store.work.replaceEnv(id, environments.hold(id, env, "resume"));
  }

  /** A quest about a pull request works from that pull request's branch, and its own go into that branch. */
  async #aimedAtPr(launch: Launch, request: Request, number: number | undefined) {
    if (number === undefined) return { launch };
    const { branch, base, fork } = await this.#openPr(launch, number);
    if (fork && request.level !== "L1")
      throw badInput(`Pull request ${number} comes from a fork, so it can only be audited, with --level L1.`);
    return {
      launch: await this.preflight.check({ ...request, base: fork ? base : branch }),
      pr: { number, base, isFromFork: fork !== null },
    };
  }

  /** A run on a pull request is measured from that pull request's base, and pushes to its branch. */
  async #onPr(launch: Launch, request: Request, number: number | undefined): Promise<Launch> {
    if (number === undefined) return launch;
    const { url, branch, base, fork } = await this.#openPr(launch, number);
    if (fork?.url === null) throw badInput(`Pull request ${number} comes from a fork that you cannot push to.`);
    const { preview, spec, ...rest } =
      launch.spec.repos[0]?.base === base ? launch : await this.preflight.check({ ...request, base });
    const repos = spec.repos.map((repo) => ({
      ...repo,
      destination: `the pull request ${url}, on its branch ${branch}`,
    }));
    return {
      ...rest,
      preview: { ...preview, repos },
      spec: { ...spec, repos, pr: { number, branch, forkUrl: fork?.url, events: [] } },
    };
  }

  async #openPr({ spec, env }: Launch, number: number) {
    const [repo, ...others] = spec.repos;
    if (!repo?.hosted || others.length > 0) throw badInput("--pr takes exactly one repo, and it must be on GitHub.");
    const pr = await this.ports.forge(spec.settings, env).conversations.readPr(repo.hosted, number).catch(asRefusal);
    if (pr.state !== "open") throw badInput(`Pull request ${number} is ${pr.state}.`);
    return pr;
  }

  /** Two loops on one target would each repeat the other's work. */
  #refuseTwin(spec: WorkSpec): void {
    const { work } = this.ports.store;
    const targetOf = ({ instruction, repos, quest }: WorkSpec) =>
      JSON.stringify([foldKey(instruction), repos.map(({ gitDir }) => gitDir).sort(), quest.pr?.number]);
    const twin = work.liveQuests().find(({ id }) => targetOf(work.input(id).spec) === targetOf(spec));
    if (twin)
      throw new Refusal(
        409,
        "duplicate-quest",
        `The quest ${twin.id} already has this objective in these repos, and is ${twin.status}.`,
      );
  }

  async #predecessor(prefix: string, { repos }: WorkSpec): Promise<string> {
    const { store } = this.ports;
    const { id, status } = lookUp(store, prefix, "run");
    if (status !== "failed" && status !== "stopped")
      throw badInput(`--from ${id}: it is ${status}; only a failed or stopped run can be taken up.`);
    const missing = store.work.input(id).spec.repos.find(({ gitDir }) => !repos.some((repo) => repo.gitDir === gitDir));
    if (missing) throw badInput(`--from ${id}: it worked in ${missing.path}, so name that with --repo.`);
    await this.supervisor.settled(id);
    const open = store.repos.prs(id).find(({ state }) => state === "open");
    if (open) throw badInput(`--from ${id}: its work is already in ${open.url}.`);
    return id;
  }
}

/** A single agent gets one attempt. `maxTurns` is its own, or else that of the agents that edit. */
function settingsFor(settings: Settings, role: SoloRole | undefined, maxTurns: number | undefined): Settings {
  const limited: Role[] = role ? [role === "planner" ? "tech-lead" : role] : ["coder", "debugger"];
  const turns = limited.map((name) => [name, { ...settings.roles[name], ...(maxTurns && { maxTurns }) }]);
  return { ...settings, roles: { ...settings.roles, ...Object.fromEntries(turns) }, ...(role && { agentAttempts: 1 }) };
}
