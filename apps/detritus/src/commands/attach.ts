import { type Attach, itemOf, routes } from "@candyland/contracts";
import { runInTerminal } from "@candyland/process";
import { Command } from "commander";
import { exitCodes, Failure, messageOf } from "../cli/exit.ts";
import { examples } from "../cli/help.ts";
import { idArgument, parseId } from "../cli/input.ts";
import { type OutputFormat, stderr, stdout } from "../cli/output.ts";
import { field, type Line } from "../render/terminal/layout.ts";
import { call } from "../sidecar/client.ts";
import { ensureUp } from "../sidecar/ensure-up.ts";
import { type Home, homeOf } from "../sidecar/home.ts";

interface Options extends OutputFormat {
  agent?: string;
}

export const command = new Command("attach")
  .summary("open an agent's conversation in its own client")
  .description(
    "Open a copy of an agent's conversation in its own client, in your checkout. The agent hears nothing of it. " +
      "Without a terminal, print the command that does so.",
  )
  .addArgument(idArgument())
  .option("--agent <id>", "this agent (default: the newest that is running, or else the newest)", parseId)
  .option("--json", "print the agent and the command as JSON")
  .addHelpText("after", examples("attach r-4k7", "attach r-4k7 --agent a-9x2m4k7p1q"))
  .action(async (id: string, options: Options) => {
    const home = homeOf();
    const input = { agentId: options.agent };
    const attach = await call(await ensureUp(home), routes.attach, { params: itemOf(id), input });
    if (options.json) return stdout.json(attach);

    stderr.print(introduction(attach));
    if (process.stdin.isTTY && process.stdout.isTTY) return openClient(attach, home);
    stdout.print([{ text: attach.command, noWrap: true }]);
  });

function introduction({ workId, agent, cwd }: Attach): Line[] {
  const task = agent.taskId ? ` of task ${agent.taskId}` : "";
  return [
    field("Agent", `${agent.id}, the ${agent.role}${task} in ${workId} (job ${agent.job}, ${agent.state})`),
    field("Copy", "This is a copy of its conversation. The agent hears nothing that you say in it."),
    field(
      "Edits",
      `It runs in ${cwd} as your own session, outside the sandbox. The paths in the conversation are Candyland's ` +
        `worktrees: do not edit there. Edits reach the work only as commits on the branch of \`detritus checkout ${workId}\`.`,
    ),
  ];
}

function openClient({ program, args, cwd, env, command }: Attach, home: Home): void {
  try {
    process.exitCode = runInTerminal(program, args, { cwd, env: { ...home.env, ...env } }) ?? exitCodes.failed;
  } catch (error) {
    throw new Failure(`${program} could not be started in ${cwd}: ${messageOf(error)}`, { detail: command });
  }
}
