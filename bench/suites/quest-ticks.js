import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { amount, atMost, note } from "../support/figures.js";
import { reportsOfRun, seedRepo, startInstantMachine } from "../support/instant-machine.js";
import { median } from "../support/samples.js";

const EARLY = 5;
const LATE = Number(process.env.LAST_TICK ?? 500);
const TARGET = 2;
/** The tick whose memory, clone and home are compared with the last one's. */
const SETTLED = Math.min(50, LATE);
/** V8 goes on compiling for some hundred ticks, and the quest is measured wherever it is in its tick. */
const SAME_MEMORY = 1.1;
/** Every tick finds one problem. One in so many is built, and its pull request stays open. */
const CYCLE = 5;
const JOBS = ["discover", "steer", "plan", "build", "review"];

const charter = {
  objective: "Remove the code that nothing uses.",
  scope: "Everything under src, but for generated files and the public entry points.",
  strategy: "Follow the imports from each entry point, one folder a tick, and list what is never reached.",
  safety: "Behaviour and the public API stay as they are. No test is deleted unless its subject is.",
  verify: [],
  stopWhen: "Every folder has been searched, and nothing unused is left.",
};

/** The reports of one tick. Every finding names the same file, so each earlier one is related to it. */
function reportsOfTick(tick) {
  const key = `dead-code:src/d0/f0.js:helper${tick}`;
  const isBuilt = tick % CYCLE === 0;
  const finding = {
    key,
    title: `Remove the unused function helper${tick}`,
    evidence: `helper${tick} is exported by src/d0/f0.js, and a search of the source, tests and scripts finds no caller.`,
    classification: "dead code",
    files: ["src/d0/f0.js"],
  };
  const decision = isBuilt
    ? { decision: "accept", reason: "Nothing reaches it, and it is no part of the public API." }
    : { decision: "skip", reason: "A plug-in loads it by name, so removing it would change behaviour." };
  return {
    discover: { summary: "Followed the imports of one more folder. The rest is unsearched.", findings: [finding] },
    steer: {
      decisions: [{ key, ...decision }],
      runs: isBuilt ? [{ keys: [key] }] : [],
      parallel: true,
      next: "continue",
      reason: "Some folders are still unsearched, so the quest goes on.",
    },
  };
}

/** Reads the quest's events as they come, and keeps each ended tick with its time and the agents that it started. */
function followTicks(machine, id) {
  const ticks = [];
  let agents = {};
  let after = 0;
  return async function upTo(number) {
    while (ticks.length < number) {
      const { items } = await machine.get(`/api/quests/${id}/events?output=false&after=${after}`);
      for (const { seq, kind, data, agentId, runId } of items) {
        after = seq;
        if (kind === "agent.started") agents = { ...agents, [data.job]: agentId };
        if (kind === "work.status" && !runId && data.to !== "running") throw new Error(`The quest is ${data.to}`);
        if (kind !== "tick.ended") continue;
        const prs = data.number % CYCLE === 0 ? 1 : 0;
        if (data.decisions.length !== 1 || data.prs.length !== prs || data.blockers.length > 0)
          throw new Error(`A tick did not do its work: ${JSON.stringify(data)}`);
        ticks.push({ agents, ms: Date.parse(data.endedAt) - Date.parse(data.startedAt) });
      }
      if (ticks.length < number) await sleep(100);
    }
    return ticks.slice(number - CYCLE, number);
  };
}

async function costsOf(machine, cycle) {
  const { agents, ms } = cycle.at(-1);
  const costs = [
    { what: "time, with its run", value: ms, unit: "ms" },
    {
      what: "time of the four ticks before it, with no run (median)",
      value: median(cycle.slice(0, -1).map(({ ms }) => ms)),
      unit: "ms",
    },
  ];
  for (const job of JOBS) {
    const brief = await machine.get(`/api/agents/${agents[job]}/brief`);
    costs.push({ what: `the brief of \`${job}\``, value: JSON.stringify(brief).length, unit: "bytes" });
  }
  return costs;
}

async function memoryOf({ folder, endpoint }) {
  const file = join(folder, "memory.json");
  rmSync(file, { force: true });
  process.kill(endpoint().pid, "SIGUSR2");
  while (!existsSync(file)) await sleep(20);
  const { heapUsed, rss } = JSON.parse(readFileSync(file, "utf8"));
  return [
    { what: "the heap after a collection", value: heapUsed / 1024 ** 2, unit: "MB" },
    { what: "the resident size after it", value: rss / 1024 ** 2, unit: "MB" },
  ];
}

/** The quest goes on meanwhile, so a file may be gone before it is counted. */
function diskOf({ exec, home, folder }) {
  const number = (command) => Number.parseInt(exec("sh", "-c", `{ ${command}; } 2>/dev/null || true`), 10);
  const worktrees = join(folder, "candyland-worktrees");
  const git = `git -C ${home}/repos/*.git`;
  const count = (field) => number(`${git} count-objects -v | sed -n 's/^${field}: //p'`);
  return [
    { what: "The clone's size", value: number(`du -sk ${home}/repos/*.git`), unit: "kB" },
    { what: "Its objects", value: count("size") + count("size-pack"), unit: "kB" },
    { what: "Its refs", value: number(`${git} for-each-ref | wc -l`), unit: "refs" },
    { what: "Its loose objects", value: count("count"), unit: "files" },
    { what: "Its packs", value: count("packs"), unit: "packs" },
    { what: "Worktrees", value: number(`ls -d ${worktrees}/*/*/app | grep -vc '[.]sp'`), unit: "worktrees" },
    {
      what: "Folders in the home, outside the clone",
      value: number(`find ${home} -path ${home}/repos -prune -o -type d -print | wc -l`),
      unit: "folders",
    },
    { what: "The store", value: number(`du -sk ${home}/db`), unit: "kB" },
  ];
}

export async function* measure() {
  const probe = new URL("../support/heap-probe.js", import.meta.url);
  const machine = startInstantMachine({ ...reportsOfRun(1), refine: charter }, { NODE_OPTIONS: `--import=${probe}` });
  try {
    seedRepo(machine, 50);
    // The quest goes on past the last tick, so that its memory is that of a quest at work.
    for (let tick = 1; tick <= LATE + 2 * CYCLE; tick++) {
      for (const [job, report] of Object.entries(reportsOfTick(tick))) machine.setReport(`${job}.${tick}`, report);
    }
    const flags = ["--level", "L3", "--verify", "test ! -e broken.txt", "--detach", "--json"];
    const { id } = JSON.parse(machine.detritus("quest", "Remove dead code", ...flags));
    const upTo = followTicks(machine, id);
    const early = await costsOf(machine, await upTo(EARLY));
    await upTo(SETTLED);
    const settled = { memory: await memoryOf(machine), disk: diskOf(machine) };
    await upTo(LATE);
    const last = { memory: await memoryOf(machine), disk: diskOf(machine) };
    const late = await costsOf(machine, await upTo(LATE));

    const both = (earlier, { value, unit }) => `${amount(earlier.value, unit)}; ${amount(value, unit)}`;
    for (const [n, figure] of last.memory.entries()) {
      const ratio = figure.value / settled.memory[n].value;
      yield atMost(`Tick ${LATE}: ${figure.what}`, ratio, SAME_MEMORY, `times tick ${SETTLED}`);
      yield note(`  tick ${SETTLED}; tick ${LATE}`, both(settled.memory[n], figure));
    }
    for (const [n, figure] of last.disk.entries())
      yield note(`${figure.what}, at ticks ${SETTLED} and ${LATE}`, both(settled.disk[n], figure));
    for (const [n, { what, value, unit }] of late.entries()) {
      yield atMost(`Tick ${LATE}: ${what}`, value / early[n].value, TARGET, `times tick ${EARLY}`);
      yield note(`  tick ${EARLY}; tick ${LATE}`, `${amount(early[n].value, unit)}; ${amount(value, unit)}`);
    }
    const tenths = Array.from({ length: 10 }, (_, n) => Math.ceil((LATE * (n + 1)) / 10 / CYCLE) * CYCLE);
    const cycles = await Promise.all(tenths.map(upTo));
    const times = cycles.map((cycle) => amount(cycle.reduce((sum, { ms }) => sum + ms, 0) / 1000, "s"));
    yield note(`${CYCLE} ticks, at each tenth of the way`, times.join("; "));
  } finally {
    machine.stop();
  }
}
