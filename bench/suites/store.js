import { join } from "node:path";
import { amount, atMost, note } from "../support/figures.js";
import { EVENTS, EVENTS_OF_LARGEST, EVENTS_OF_SECOND, fillStore, RUNS, SECOND_ID } from "../support/large-store.js";
import { usageOfProcess } from "../support/process-usage.js";
import { median, sample, timed } from "../support/samples.js";
import { startScriptedMachine } from "../support/scripted-machine.js";

const STARTS = 5;
const SAMPLES = 9;
/** Far less than the longer trace has more, so that keeping even a part of it would show. */
const MEMORY_NOISE_MB = 10;

/** Each list, with the number of items on its first page. */
const LISTS = {
  runs: 50,
  "work?order=attention&parent=none": 50,
  "runs?status=failed,blocked": 50,
  "runs?repo=rare": 9,
  "runs?prState=open": 19,
  "runs?prState=merged": 50,
  "runs?prState=none": 1,
  "runs?to=2000-01-01": 0,
  "runs?q=number 77": 50,
  "runs?q=make change": 50,
  "runs?q=in no run at all": 0,
  "work?order=attention&q=in no run at all": 0,
  "tasks?order=attention": 50,
  "tasks?q=in no task at all": 0,
};

export async function* measure() {
  const machine = startScriptedMachine([{ job: "build", steps: [{ write: { "hello.txt": "Hello\n" } }] }]);
  try {
    const { id } = JSON.parse(machine.detritus("run", "Add a greeting", "--json"));
    machine.detritus("down");
    fillStore(join(machine.home, "db", "candyland.db"), id);
    yield note("Stored", `${amount(RUNS, "runs")} and ${amount(EVENTS, "events")}`);

    const starts = await sample(STARTS, () => timeRestart(machine));
    yield atMost(`A cold start, as \`detritus up\`, median of ${STARTS}`, median(starts), 1000, "ms");

    for (const [list, length] of Object.entries(LISTS)) {
      const samples = await sample(SAMPLES, () => timeList(machine, list, length));
      yield atMost(`\`${list}\`, median of ${SAMPLES}`, median(samples), 50, "ms");
    }

    const reports = await sample(SAMPLES, () => timed(() => machine.get("/api/report")));
    yield atMost(`A report whose period holds every run, median of ${SAMPLES}`, median(reports), 300, "ms");

    const short = await measureExport(machine, SECOND_ID, EVENTS_OF_SECOND);
    const long = await measureExport(machine, id, EVENTS_OF_LARGEST);
    yield* [short.figure, long.figure];
    yield atMost("The longer export's extra memory", long.peakMegabytes - short.peakMegabytes, MEMORY_NOISE_MB, "MB");
  } finally {
    machine.stop();
  }
}

function timeRestart(machine) {
  machine.detritus("down");
  return timed(() => machine.detritus("up"));
}

const timeList = (machine, list, length) =>
  timed(async () => {
    const { items } = await machine.get(`/api/${list}`);
    if (items.length !== length) throw new Error(`${list} has ${items.length} items, not ${length}.`);
  });

/** From a fresh sidecar, so that its peak is that of this export. */
async function measureExport(machine, id, events) {
  await timeRestart(machine);
  let bytes = 0;
  let lines = 0;
  const ms = await timed(async () => {
    for await (const chunk of (await machine.request(`/api/runs/${id}/trace`)).body) {
      bytes += chunk.length;
      lines += Buffer.from(chunk).toString("latin1").split("\n").length - 1;
    }
  });
  if (lines < events) throw new Error(`The trace of ${id} has ${lines} lines, for ${events} events.`);
  const { peakMegabytes } = usageOfProcess(machine.endpoint().pid);
  const size = `${amount(bytes / 2 ** 20, "MB")} in ${amount(ms / 1000, "s")}`;
  const figure = note(`Export of ${amount(events, "events")}`, `${size}; peak memory ${amount(peakMegabytes, "MB")}`);
  return { figure, peakMegabytes };
}
