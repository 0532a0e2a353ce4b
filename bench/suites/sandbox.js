import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { root } from "../../scripts/workspace.js";
import { amount, atMost, note } from "../support/figures.js";
import { reportsOfRun, seedRepo, startInstantMachine } from "../support/instant-machine.js";
import { median, sample, timed } from "../support/samples.js";
import { dist } from "../support/scripted-machine.js";
import { importTypeScript } from "../support/typescript.js";

const PROCESSES = 100;
const PAIRS = 15;
const TASKS = 4;

/** A developer's home has credentials to hide and caches to overlay, and each of them costs a mount. */
const IN_HOME = [".ssh", ".gnupg", ".aws", ".kube", ".mozilla", ".claude", ".cache", ".npm", ".cargo", "go"];

const replay = await importTypeScript("packages/replay/src/index.ts");
const { run } = await importTypeScript("packages/process/src/index.ts");
const { Sandboxes } = await importTypeScript("apps/candyland/src/sandbox/sandboxes.ts");
const { SshProxy } = await importTypeScript("apps/candyland/src/sandbox/ssh/proxy.ts");
const { worktreeSandbox, withoutSandbox } = await importTypeScript("apps/candyland/src/sandbox/worktree-sandbox.ts");

const fillHome = (home) => IN_HOME.map((name) => mkdirSync(join(home, name), { recursive: true }));

export async function* measure() {
  const folder = mkdtempSync(join(tmpdir(), "bench-sandbox-"));
  try {
    yield* timeProcesses(folder);
    yield* timeRuns("the real claude", await scriptedModelIn(folder));
    yield* timeRuns("agents that take no time", { env: {}, close() {} });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function* timeProcesses(folder) {
  const env = replay.cleanEnvironment(folder);
  fillHome(env.HOME);
  const inHome = (name) =>
    mkdirSync(join(env.CANDYLAND_HOME, name), { recursive: true }) && join(env.CANDYLAND_HOME, name);
  const named = (...names) => Object.fromEntries(names.map((name) => [name, inHome(name)]));
  const home = { root: env.CANDYLAND_HOME, ...named("store", "clones", "worktrees", "work", "agents") };
  const folders = {
    ...named("path", "temp", "cacheChanges", "caches", "gitFolder"),
    forTools: ["builds", "around"].map(inHome),
  };
  const sandboxes = new Sandboxes(home, new SshProxy("", join(dist, "sandbox-ssh.js")));
  const policy = { sandboxes, env, opened: { write: [], read: [] }, checkouts: [], secrets: [], usersTexts: [] };
  const launch = { cwd: folders.path, env, timeoutMs: 10_000, leftovers: "end" };

  const timeOne = (inSandbox) =>
    timed(async () => {
      const { code, stderr } = await inSandbox({ runsTools: true }, (sandbox) => run("true", [], sandbox.wrap(launch)));
      if (code !== 0) throw new Error(stderr);
    });
  const added = await sample(
    PROCESSES,
    async () => (await timeOne(worktreeSandbox(policy, folders))) - (await timeOne(withoutSandbox)),
  );
  yield atMost(`What the sandbox adds to a process, median of ${PROCESSES}`, median(added), 20, "ms");
}

async function scriptedModelIn(folder) {
  const rules = [
    { job: "plan", report: reportsOfRun(TASKS).plan },
    { job: "build", steps: [{ write: { "{{task.id}}.txt": "{{task.id}}\n" } }, { bash: "git status --short" }] },
  ];
  const { env, close } = await replay.startScriptedModel(replay.ScenarioState.create(folder, { rules }));
  return { env: { ...env, CANDYLAND_CLAUDE: join(root, "tests", "node_modules", ".bin", "claude") }, close };
}

async function* timeRuns(agents, model) {
  const machine = startInstantMachine(reportsOfRun(TASKS), model.env);
  try {
    fillHome(machine.folder);
    seedRepo(machine, 2000);
    const timeRun = (setting) =>
      timed(async () => {
        const command = [join(dist, "detritus.js"), "run", "Write the files", "--verify", "npm test", "--json"];
        const options = { cwd: machine.repo, env: { ...machine.env, CANDYLAND_SANDBOX: setting } };
        const { prs, sandboxed, reason } = JSON.parse(
          (await promisify(execFile)(process.execPath, command, options)).stdout,
        );
        if (prs.length !== 1 || sandboxed !== (setting === "on"))
          throw new Error(`The run went wrong: ${reason?.message}`);
        while (readdirSync(join(machine.home, "work")).length > 0) await sleep(2);
      });

    await timeRun("on");
    const pairs = await sample(PAIRS, async () => ({ on: await timeRun("on"), off: await timeRun("off") }));
    const [on, off] = ["on", "off"].map((side) => median(pairs.map((pair) => pair[side])));
    yield atMost(`What it adds to a run of ${TASKS} tasks, with ${agents}`, 100 * (on / off - 1), 5, "%");
    yield note("  with it; without", `${amount(on / 1000, "s")}; ${amount(off / 1000, "s")}`);
  } finally {
    machine.stop();
    await model.close();
  }
}
