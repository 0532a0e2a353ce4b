import { type Endpoint, itemOf, routes, type WorkEvent, type WorkRecord } from "@candyland/contracts";
import { Command, Option } from "commander";
import { BadInput } from "../cli/exit.ts";
import { examples } from "../cli/help.ts";
import { idArgument } from "../cli/input.ts";
import { interruptedBy } from "../cli/interrupt.ts";
import { type OutputFormat, stderr, stdout } from "../cli/output.ts";
import { connectionLost } from "../progress/watch.ts";
import { logLine } from "../render/events.ts";
import { call } from "../sidecar/client.ts";
import { ensureUp } from "../sidecar/ensure-up.ts";
import { homeOf } from "../sidecar/home.ts";
import { streamWork } from "../sidecar/stream.ts";
import { type EventFilter, fetchWork, storedEvents } from "../sidecar/work.ts";

interface Options extends OutputFormat {
  follow?: boolean;
  task?: string;
  agent?: string;
  output: boolean;
}

export const command = new Command("logs")
  .description("show every event of the work and its children, with what the agents said and did")
  .addArgument(idArgument())
  .option("-f, --follow", "keep showing events until the work ends or needs you")
  .option("--task <id>", "only the events of this task")
  .option("--agent <id>", "only the events of this agent")
  .option("--no-output", "leave out the agents' text, tool calls and tool results")
  .addOption(new Option("--json", "print the events as a JSON array").conflicts("follow"))
  .addHelpText("after", examples("logs r-4k7 --follow", "logs r-4k7 --task add-limiter", "logs r-4k7 --no-output"))
  .action(async (id: string, options: Options) => {
    const { task: taskId, agent: agentId, output } = options;
    const home = homeOf();
    const sidecar = await ensureUp(home);
    const work = await fetchWork(sidecar, id);
    await checkFilters(sidecar, work, options);
    const line = (event: WorkEvent) => logLine(event, work.id);

    if (options.follow) {
      // The events of a tech lead that built the task name no task.
      const agents = taskId ? (await call(sidecar, routes.agents, { params: itemOf(work.id) })).items : [];
      const taskOf = (event: WorkEvent) => event.taskId ?? agents.find(({ id }) => id === event.agentId)?.taskId;
      const matches = (event: WorkEvent) =>
        (!taskId || taskOf(event) === taskId) && (!agentId || event.agentId === agentId);
      await streamWork(home, work, {
        output,
        signal: AbortSignal.any([interruptedBy("SIGINT"), stdout.closed]),
        onEvents: (events) => stdout.print(events.filter(matches).map(line)),
        onConnectionLost: () => stderr.print([connectionLost]),
      });
      return;
    }

    const all: WorkEvent[] = [];
    for await (const events of storedEvents(sidecar, work.id, { output, taskId, agentId })) {
      if (stdout.closed.aborted) break;
      if (options.json) all.push(...events);
      else stdout.print(events.map(line));
      await stdout.drained();
    }
    if (options.json) stdout.json(all);
  });

/** Without this check, a mistyped id would look like a task or agent with no events. */
async function checkFilters(sidecar: Endpoint, work: WorkRecord, { task, agent }: Options): Promise<void> {
  async function check(noun: string, id: string, own: { id: string }[], filter: Partial<EventFilter>) {
    if (own.some((one) => one.id === id)) return;
    // A child's task or agent is known by its events.
    const firstPage = await storedEvents(sidecar, work.id, { ...filter, output: true, limit: 1 }).next();
    if (firstPage.value.length > 0) return;
    const known = own.length > 0 ? `; it has ${own.map((one) => one.id).join(", ")}` : "";
    throw new BadInput(`${work.id} has no ${noun} "${id}"${known}`);
  }
  if (task !== undefined) await check("task", task, work.kind === "run" ? work.tasks : [], { taskId: task });
  if (agent !== undefined) {
    const { items } = await call(sidecar, routes.agents, { params: itemOf(work.id) });
    await check("agent", agent, items, { agentId: agent });
  }
}
