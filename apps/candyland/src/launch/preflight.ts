import { basename, resolve } from "node:path";
import type { Deliver, Kind, LaunchInput, Level, Preview } from "@candyland/contracts";
import type { Env } from "@candyland/process";
import type { AgentRuntime } from "../agents/runtime.ts";
import { Blocked, Outage, Refusal } from "../faults.ts";
import type { Ports } from "../flows/context.ts";
import { environmentForWork } from "../settings/environment.ts";
import { loadNotifySettings, loadSettings } from "../settings/settings.ts";
import { WorkSpec } from "../settings/spec.ts";
import { headline } from "../text.ts";
import { Checkout } from "../workspace/checkout.ts";
import { Git } from "../workspace/git.ts";
import { estimate } from "./estimate.ts";
import { takeIn } from "./intake.ts";
import { survey } from "./survey.ts";

/** A launch that has passed every check, and has created nothing yet. */
export interface Launch {
  preview: Preview & { follows: boolean };
  intent: string;
  spec: WorkSpec;
  env: Env;
}

export interface Request extends LaunchInput {
  kind: Kind;
  intent: string | undefined;
  level: Level;
  deliver: Deliver;
}

const textField = { run: "prompt", quest: "objective", campaign: "input" };

/** At a launch nothing exists yet that could wait or be blocked. */
export function asRefusal(error: unknown): never {
  if (error instanceof Blocked) throw new Refusal(400, error.reason.code, error.message);
  throw error instanceof Outage ? new Refusal(400, "unreachable", error.message) : error;
}

/** Checks what work will need, before any token is spent. */
export class Preflight {
  constructor(
    private readonly ports: Ports,
    private readonly runtime: AgentRuntime,
    private readonly configFile: string,
  ) {}

  check(request: Request): Promise<Launch> {
    return this.#check(request).catch(asRefusal);
  }

  async #check({ kind, intent: ownWords, level, deliver, verify = [], ...request }: Request): Promise<Launch> {
    if (ownWords === undefined && request.issue === undefined)
      throw new Refusal(400, "bad-input", `${textField[kind]}: is missing; say what you want done, or name an issue.`);
    const { environments, clones, workFolder, redactor } = this.ports;
    const given = environments.ofLaunch(request.env);
    const settings = loadSettings(this.configFile, given);
    loadNotifySettings(this.configFile, given);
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
    const plain = { intent: ownWords ?? "", title: ownWords ?? "", issue: undefined };
    const { intent, title, issue } = request.issue
      ? await takeIn(surveyor.forge, repos, request.issue, ownWords)
      : plain;
    const caps = { tokenCap: request.tokenCap ?? settings[`${kind}TokenCap`], costCap: request.costCap ?? null };
    const preview = {
      kind,
      title: headline(redactor.likely(title)),
      follows: request.follow ?? false,
      autonomyLevel: level,
      repos,
      ...caps,
      estimate: kind === "run" ? null : estimate(settings, level === "L1" ? 1 : settings.concurrency, caps),
      notices: [...surveys.flatMap(({ notices }) => notices), this.runtime.billingNotice(env) ?? []].flat(),
    };
    const spec = WorkSpec.parse({
      instruction: intent,
      issue,
      repos,
      verify,
      deliver,
      settings,
      surface: request.surface ?? "api",
    });
    return { preview, intent, spec, env };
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
