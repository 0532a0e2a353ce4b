import { setTimeout as sleep } from "node:timers/promises";
import { amount, atMost, note } from "../support/figures.js";
import { reportsOfRun, seedRepo, startInstantMachine } from "../support/instant-machine.js";
import { median } from "../support/samples.js";

const EARLY = 5;
const LATE = Number(process.env.LAST_TICK ?? 500);
const TARGET = 2;
/** Every tick finds one problem. One in so many is built, and its pull request stays open. */
const CYCLE = 5;
const JOBS = ["discover", "triage", "steer", "plan", "build", "review"];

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
    triage: { decisions: [{ key, ...decision }] },
    steer: {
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
  const megabytes = machine.sidecarMegabytes();
  const { agents, ms } = cycle.at(-1);
  const costs = [
    { what: "time, with its run", value: ms, unit: "ms" },
    {
      what: "time of the four ticks before it, with no run (median)",
      value: median(cycle.slice(0, -1).map(({ ms }) => ms)),
      unit: "ms",
    },
    { what: "the sidecar's memory", value: megabytes, unit: "MB" },
  ];
  for (const job of JOBS) {
    const brief = await machine.get(`/api/agents/${agents[job]}/brief`);
    costs.push({ what: `the brief of \`${job}\``, value: JSON.stringify(brief).length, unit: "bytes" });
  }
  return costs;
}

export async function* measure() {
  const machine = startInstantMachine({ ...reportsOfRun(1), refine: charter });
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
    const late = await costsOf(machine, await upTo(LATE));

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
