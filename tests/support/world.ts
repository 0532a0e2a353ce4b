import { mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { run } from "@candyland/process";
import {
  BareRepo,
  cleanEnvironment,
  FakeGitHub,
  FakeGitLab,
  type Files,
  NO_NETWORK,
  type Rule,
  readAgentLog,
  SCENARIO_VARIABLE,
  type Scenario,
  ScenarioState,
  startScriptedModel,
  writeFiles,
} from "@candyland/replay";
import { onTestFinished, type TestContext, TestRunner } from "vitest";
import { Checkout } from "./checkout.ts";
import { processesOf } from "./processes.ts";
import { programs } from "./programs.ts";
import type { SidecarClient } from "./sidecar/client.ts";
import { SidecarProcess } from "./sidecar/process.ts";
import { tearDown } from "./teardown/teardown.ts";
import { matcher, until } from "./until.ts";

const COMMAND_TIMEOUT_MS = 150_000;
const GIT_IDENTITY = "[user]\n  name = Test User\n  email = user@example.com\n";

const CLIENTS = ["claude", "codex", "opencode"] as const;
type Client = (typeof CLIENTS)[number];

export type Context = Pick<TestContext, "onTestFinished">;

export interface WorldOptions {
  scenario?: Scenario | Rule[];
  /** The scripted agent, or the real clients that the user has. The first of them is the default runtime. */
  agent?: "scripted" | Client | Client[];
  github?: boolean;
  gitlab?: boolean;
  env?: Record<string, string>;
}

interface RepoOptions {
  name?: string;
  files?: Files;
  branch?: string;
  /** By default GitHub if the world has it, or else GitLab, or else none. */
  remote?: "github" | "gitlab" | "bare" | "none";
  /** Settings of the repo on its forge. */
  hosted?: Parameters<(FakeGitHub | FakeGitLab)["createRepo"]>[1];
}

/** A world with the built programs, each in a process of its own. A concurrent test must pass its context. */
export async function createWorld(options: WorldOptions = {}, context?: Context) {
  const world = new World(options, context, (world) => new SidecarProcess(world.folder, world.env));
  const { agent = "scripted" } = options;
  world.env[SCENARIO_VARIABLE] = world.scenarioState.scenarioFile;
  if (options.github) world.github = await FakeGitHub.start(join(world.folder, "github"), world.env.HOME);
  if (options.gitlab) world.gitlab = await FakeGitLab.start(join(world.folder, "gitlab"), world.env.HOME);
  if (agent === "scripted") world.env.CANDYLAND_CLAUDE = programs.scriptedAgent;
  else await installClients(world, [agent].flat());
  Object.assign(world.env, world.github?.env, world.gitlab?.env, options.env);
  return world;
}

/** Points these clients at a scripted model. The others are missing, even if they are on the PATH. */
async function installClients(world: World, installed: Client[]) {
  const { env, folder } = world;
  world.model = await startScriptedModel(world.scenarioState);
  for (const name of CLIENTS) {
    env[`CANDYLAND_${name.toUpperCase()}`] = installed.includes(name) ? programs[name] : join(folder, "missing", name);
  }
  for (const name of installed) Object.assign(env, world.model.setUp(name, env.HOME));
  if (installed[0] !== "claude") env.CANDYLAND_RUNTIME = installed[0];
  if (installed.some((name) => name !== "claude")) Object.assign(env, NO_NETWORK);
}

/** A user's machine in a temp folder, torn down with the test. */
export class World {
  readonly folder: string;
  readonly env: Record<string, string>;
  readonly scenarioState: ScenarioState;
  readonly sidecar: SidecarClient;
  readonly checkouts: Checkout[] = [];
  github?: FakeGitHub;
  gitlab?: FakeGitLab;
  model?: Awaited<ReturnType<typeof startScriptedModel>>;

  constructor(
    { scenario = [] }: WorldOptions,
    context: Context | undefined,
    sidecarOf: (world: World) => SidecarClient,
  ) {
    if (!context && TestRunner.getCurrentTest()?.concurrent) throw new Error("Pass the test's context to createWorld.");
    this.folder = realpathSync(mkdtempSync(join(tmpdir(), "world-")));
    this.scenarioState = ScenarioState.create(this.folder, asScenario(scenario));
    // Agents and checks leave marks in the world's folder. The checkouts and Candyland's home stay closed to them.
    this.env = { ...cleanEnvironment(this.folder), CANDYLAND_SANDBOX_WRITE: this.folder };
    this.sidecar = sidecarOf(this);
    writeFiles(this.env.HOME, { ".gitconfig": GIT_IDENTITY });
    (context?.onTestFinished ?? onTestFinished)(({ task }) => tearDown(this, task.result?.state === "fail"));
  }

  /** A checkout with one commit, which its remote has too. */
  async repo({ name = "app", files = {}, branch = "main", remote, hosted }: RepoOptions = {}) {
    const remotes = {
      github: () => this.github.createRepo(name, { defaultBranch: branch, ...hosted }),
      gitlab: () => this.gitlab.createRepo(name, { defaultBranch: branch, ...hosted }),
      bare: () => new BareRepo(join(this.folder, "remotes", `${name}.git`), branch).init(),
      none: () => undefined,
    };
    const forge = ["github", "gitlab"].find((kind) => this[kind]);
    const origin = await remotes[remote ?? forge ?? "none"]();
    const checkout = await new Checkout(join(this.folder, "repos", name), origin, this.env).init(branch, files);
    this.checkouts.push(checkout);
    return checkout;
  }

  /** Runs any program as the user, by default in the first repo. `json` is its parsed stdout, if that is JSON. */
  async exec(program: string, args: string[], { env = {}, ...launch } = {}) {
    const cwd = this.checkouts[0]?.path ?? this.folder;
    const result = await run(program, args, {
      cwd,
      timeoutMs: COMMAND_TIMEOUT_MS,
      ...launch,
      env: { ...this.env, ...env },
    });
    return { ...result, json: parseIfJson(result.stdout) };
  }

  detritus(args: string[], launch = {}) {
    return this.exec(process.execPath, [programs.detritus, ...args], launch);
  }

  /** Creates and begins a run over REST, by default on every repo, and gives its record. */
  async launch(input = {}) {
    if (!this.sidecar.isRunning) await this.sidecar.start();
    const folders = this.checkouts.map(({ path }) => path);
    const { id } = await this.sidecar.post("/api/runs", { prompt: "Add a greeting", folders, ...input });
    return this.sidecar.control(id, "begin");
  }

  /** Launches a run, and gives its record once it has ended or needs a person. */
  async run(input = {}) {
    return this.sidecar.waitUntilEndedOrHeld((await this.launch(input)).id);
  }

  /** The agent processes so far, oldest first. `wanted` is some of their fields, or a predicate. */
  agents(wanted = {}) {
    return readAgentLog(this.scenarioState).filter(matcher(wanted));
  }

  waitForAgent(wanted) {
    return until(`an agent with ${JSON.stringify(wanted) ?? wanted}`, () => this.agents(wanted)[0]);
  }

  release(signal: string) {
    this.scenarioState.release(signal);
  }

  /** For agents that start from now on. */
  setScenario(scenario: Scenario | Rule[]) {
    this.scenarioState.setScenario(asScenario(scenario));
  }

  processes() {
    return processesOf(this.folder);
  }
}

function asScenario(scenario: Scenario | Rule[]): Scenario {
  return Array.isArray(scenario) ? { rules: scenario } : scenario;
}

export function parseIfJson(text: string) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
