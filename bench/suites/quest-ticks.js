import { setTimeout as sleep } from "node:timers/promises";
import { median } from "../support/samples.js";
import { startScriptedMachine } from "../support/scripted-machine.js";

const EARLY = 5;
const LATE = Number(process.argv[2] ?? 500);
/** The time of a tick is the median of this many, up to it. */
const WINDOW = 5;

const finding = {
  key: "problem-{{tick}}",
  title: "Problem {{tick}}",
  evidence: "Seen.",
  classification: "bug",
  files: ["a.txt"],
};
const machine = startScriptedMachine([
  { job: "discover", report: { summary: "One more.", findings: [finding] } },
  {
    job: "triage",
    report: { decisions: { $each: "findings", key: "{{item.key}}", decision: "skip", reason: "Harmless." } },
  },
]);

/** @param {string} id @param {number} number */
async function measureTick(id, number) {
  /** @type {{ number: number, startedAt: string, endedAt: string }[]} */
  let ticks = [];
  while (!ticks.some((tick) => tick.number > number)) {
    await sleep(500);
    const quest = await machine.get(`/api/quests/${id}`);
    if (quest.status !== "running") throw new Error(`The quest is ${quest.status}: ${quest.reason?.message}`);
    ticks = quest.ticks;
  }
  const megabytes = machine.sidecarMegabytes();
  const last = ticks.filter((tick) => tick.number <= number).slice(-WINDOW);
  const milliseconds = median(last.map(({ startedAt, endedAt }) => Date.parse(endedAt) - Date.parse(startedAt)));

  /** @type {{ id: string, job: string }[]} */
  const agents = (await machine.get(`/api/quests/${id}/agents`)).items;
  const discoverer = agents.filter(({ job }) => job === "discover")[number - 1];
  const brief = await machine.get(`/api/agents/${discoverer?.id}/brief`);
  return { milliseconds, megabytes, briefBytes: JSON.stringify(brief).length };
}

try {
  const { id } = JSON.parse(machine.detritus("quest", "Find problems", "--detach", "--json"));
  console.table({ [`tick ${EARLY}`]: await measureTick(id, EARLY), [`tick ${LATE}`]: await measureTick(id, LATE) });
} finally {
  machine.stop();
}
