import type { Endpoint, WorkEvent, WorkRecord } from "@candyland/contracts";
import { Command } from "commander";
import { BadInput } from "../exit.ts";
import { examples } from "../help.ts";
import { idArgument } from "../input.ts";
import { dismissNotices } from "../notices/take.ts";
import { type Format, show, stdout } from "../output.ts";
import { logLine } from "../render/events.ts";
import { blank } from "../render/layout.ts";
import { closing, newStatus } from "../render/outcome.ts";
import { soloRole, withoutStages } from "../render/solo.ts";
import { heading } from "../render/status.ts";
import { ensureUp } from "../sidecar/ensure-up.ts";
import { isSettled } from "../sidecar/follow.ts";
import { controlWork, fetchWork, storedEvents } from "../sidecar/work.ts";

const kill = new Command("kill")
  .description("end a single agent for good")
  .addArgument(idArgument())
  .option("--json", "print the record as JSON")
  .action(async (prefix: string, format: Format) => {
    const sidecar = await ensureUp();
    const { id } = await fetchSolo(sidecar, prefix, "stop");
    show(await controlWork(sidecar, id, "stop"), newStatus, format);
  });

export const command = new Command("task")
  .description("show a single agent's log and result, or end it")
  .enablePositionalOptions()
  .addArgument(idArgument())
  .option("--json", "print the record as JSON; the answer is its summary")
  .addCommand(kill)
  .addHelpText("after", examples("task r-4k7", "task kill r-4k7"))
  .action(async (id: string, { json }: Format) => {
    const sidecar = await ensureUp();
    const work = await fetchSolo(sidecar, id, "status");
    if (json) return stdout.json(work);

    stdout.print([heading(work)]);
    for await (const events of storedEvents(sidecar, work.id, { output: true })) {
      if (stdout.closed.aborted) return;
      stdout.print(withoutStages(events.filter(isTelling), work).map((event) => logLine(event, work.id)));
    }
    stdout.print([blank, ...closing(work, [])]);
    if (isSettled(work)) await dismissNotices(sidecar, work.id);
  });

/** What tools return is mostly whole files and doctrine, which would bury the rest. `logs` has it. */
const isTelling = ({ kind, data }: WorkEvent) => kind !== "agent.tool-result" || data.isError;

/** A mistyped prefix must not end a whole campaign. `instead` is the command for other work. */
async function fetchSolo(sidecar: Endpoint, id: string, instead: string): Promise<WorkRecord> {
  const work = await fetchWork(sidecar, id);
  if (soloRole(work)) return work;
  throw new BadInput(`${work.id} is a ${work.kind}, not a single agent; use: detritus ${instead} ${work.id}`);
}
