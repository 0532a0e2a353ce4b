import { basename, resolve } from "node:path";
import type { Deliver, Kind, LaunchInput, Level, Preview, RunInput } from "@candyland/contracts";
import type { Env } from "@candyland/process";
import type { AgentRuntime } from "../agents/runtime.ts";
import type { Supervisor } from "../engine/supervisor.ts";
import { Blocked, Outage, Refusal } from "../faults.ts";
import type { Ports } from "../flows/context.ts";
import { environmentForWork } from "../settings/environment.ts";
import { loadSettings } from "../settings/settings.ts";
import type { WorkSpec } from "../settings/spec.ts";
import { createWork } from "../store/creation.ts";
import { lookUp } from "../store/look-up.ts";
import type { WorkRow } from "../store/work-rows.ts";
import { headline } from "../text.ts";
import { Checkout } from "../workspace/checkout.ts";
import { Git } from "../workspace/git.ts";
import { survey } from "./survey.ts";

/** A launch that has passed every check, and has created nothing yet. */
export interface Launch {
  preview: Preview;
  intent: string;
  spec: WorkSpec;
  env: Env;
}

interface Request extends LaunchInput {
  kind: Kind;
  intent: string;
  level: Level;
  deliver: Deliver;
}

/** Checks what work will need before any token is spent, and creates it. */
export class Launcher {
  constructor(
    private readonly ports: Ports,
    private readonly runtime: AgentRuntime,
    private readonly supervisor: Supervisor,
    private readonly configFile: string,
  ) {}

  async prepareRun({ prompt, deliver = "pr", noPlan = false, from, ...input }: RunInput): Promise<Launch> {
    const launch = await this.#prepare({
      ...input,
      kind: "run",
      intent: prompt,
      level: input.autonomyLevel ?? "L3",
      deliver,
    });
    if (noPlan && launch.spec.repos.length > 1)
      throw new Refusal(400, "bad-input", "--no-plan makes one task, so it takes one repo.");
    return { ...launch, spec: { ...launch.spec, noPlan, from: from && (await this.#predecessor(from, launch.spec)) } };
  }

  create({ preview, intent, spec, env }: Launch): WorkRow {
    const { store, environments } = this.ports;
    return createWork(store, preview, { intent, spec }, (id) => environments.hold(id, env, "launch"));
  }

  /** Gives blocked work the environment of the shell that resumes it. */
  renewEnvironment({ id }: WorkRow, given: Env): void {
    const { store, environments } = this.ports;
    const checkouts = store.work.input(id).spec.repos.map(({ path }) => path);
    store.work.replaceEnv(
      id,
      environments.hold(id, environmentForWork(environments.ofLaunch(given), checkouts), "resume"),
    );
  }

  async #prepare(request: Request): Promise<Launch> {
    try {
      return await this.#check(request);
    } catch (error) {
      // Nothing exists yet that could wait or be blocked.
      if (error instanceof Blocked) throw new Refusal(400, error.reason.code, error.message);
      throw error instanceof Outage ? new Refusal(400, "unreachable", error.message) : error;
    }
  }

  async #check({ kind, intent, level, deliver, verify = [], ...request }: Request): Promise<Launch> {
    const { environments, clones, workFolder, redactor } = this.ports;
    const given = environments.ofLaunch(request.env);
    const settings = loadSettings(this.configFile, given);
    const gitIn = (env: Env) => new Git(workFolder, env, settings.gitTimeoutMs);
    const places = await locate(request.folders, gitIn(environmentForWork(given, [])));
    const env = environmentForWork(given, [
      ...places.map(({ path }) => path),
      ...request.folders.map((folder) => resolve(folder)),
    ]);

    const surveyor = {
      git: gitIn(env),
      forge: this.ports.forge(settings, env),
      clones,
      base: request.base,
      verify,
      deliver,
      level,
    };
    const [agentProgram, ...surveys] = await Promise.all([
      this.runtime.diagnoseProgram(settings, env),
      ...places.map((place) => survey(surveyor, place)),
    ]);
    if (agentProgram.state === "error")
      throw new Refusal(400, "agent-program", `${agentProgram.detail}. ${agentProgram.remedy}`);

    const repos = surveys.map(({ spec }) => spec);
    const preview = {
      kind,
      title: headline(redactor.likely(intent)),
      autonomyLevel: level,
      repos,
      tokenCap: request.tokenCap ?? settings.runTokenCap,
      costCap: request.costCap ?? null,
      notices: [...surveys.flatMap(({ notices }) => notices), this.runtime.billingNotice(env) ?? []].flat(),
    };
    const spec = {
      instruction: intent,
      repos,
      verify,
      deliver,
      settings,
      surface: request.surface ?? "api",
      noPlan: false,
    };
    return { preview, intent, spec, env };
  }

  async #predecessor(prefix: string, { repos }: WorkSpec): Promise<string> {
    const { store } = this.ports;
    const { id, status } = lookUp(store, prefix, "run");
    const refuse = (why: string) => new Refusal(400, "bad-input", `--from ${id}: ${why}`);
    if (status !== "failed" && status !== "stopped")
      throw refuse(`it is ${status}; only a failed or stopped run can be taken up.`);
    const missing = store.work.input(id).spec.repos.find(({ gitDir }) => !repos.some((repo) => repo.gitDir === gitDir));
    if (missing) throw refuse(`it worked in ${missing.path}, so name that with --repo.`);
    await this.supervisor.settled(id);
    return id;
  }
}

/** The repositories that hold `folders`, each once, and each named after its folder. */
async function locate(folders: string[], git: Git) {
  const found = await Promise.all(folders.map((folder) => Checkout.containing(folder, git)));
  const distinct = found.filter(({ gitDir }, n) => found.findIndex((other) => other.gitDir === gitDir) === n);
  const taken = new Set<string>();
  return distinct.map((place) => {
    const own = basename(place.path) || "repo";
    let name = own;
    for (let n = 2; taken.has(name.toLowerCase()); n++) name = `${own}-${n}`;
    taken.add(name.toLowerCase());
    return { ...place, name };
  });
}
