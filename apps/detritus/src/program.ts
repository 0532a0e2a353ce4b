import { Command } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { examples, exitCodeHelp } from "./cli/help.ts";

/** Each command is loaded on demand, so that a quick query does not wait for the others to load. */
const commands = {
  run: () => import("./commands/run.ts"),
  quest: () => import("./commands/quest.ts"),
  campaign: () => import("./commands/campaign.ts"),
  orchestrate: () => import("./commands/orchestrate.ts"),
  spawn: () => import("./commands/spawn.ts"),
  verify: () => import("./commands/verify.ts"),
  init: () => import("./commands/init.ts"),
  report: () => import("./commands/report.ts"),
  list: () => import("./commands/list.ts"),
  status: () => import("./commands/status.ts"),
  watch: () => import("./commands/watch.ts"),
  logs: () => import("./commands/logs.ts"),
  diff: () => import("./commands/diff.ts"),
  trace: () => import("./commands/trace.ts"),
  open: () => import("./commands/open.ts"),
  tell: () => import("./commands/tell.ts"),
  pause: () => import("./commands/pause.ts"),
  resume: () => import("./commands/resume.ts"),
  stop: () => import("./commands/stop.ts"),
  approve: () => import("./commands/approve.ts"),
  reject: () => import("./commands/reject.ts"),
  retry: () => import("./commands/retry.ts"),
  checkout: () => import("./commands/checkout.ts"),
  attach: () => import("./commands/attach.ts"),
  decide: () => import("./commands/decide.ts"),
  tasks: () => import("./commands/tasks.ts"),
  task: () => import("./commands/task.ts"),
  notices: () => import("./commands/notices.ts"),
  follow: () => import("./commands/follow.ts"),
  up: () => import("./commands/up.ts"),
  down: () => import("./commands/down.ts"),
  worker: () => import("./commands/worker.ts"),
  workers: () => import("./commands/workers.ts"),
  doctor: () => import("./commands/doctor.ts"),
  gc: () => import("./commands/gc.ts"),
  kb: () => import("./commands/kb.ts"),
  code: () => import("./commands/code.ts"),
  skill: () => import("./commands/skill.ts"),
  mcp: () => import("./commands/mcp.ts"),
  setup: () => import("./commands/setup.ts"),
  update: () => import("./commands/update.ts"),
  uninstall: () => import("./commands/uninstall.ts"),
  demo: () => import("./commands/demo.ts"),
};

/** The program with the command that `wanted` names, or else with all. Bad usage throws, and prints nothing. */
export async function createProgram(wanted?: string): Promise<Command> {
  const program = new Command("detritus")
    .description("State an intent, walk away, and come back to reviewed pull requests.")
    .version(manifest.version)
    .enablePositionalOptions()
    .addHelpText("after", examples("demo", 'run "Add rate limiting to the login route" --repo ~/app', "help run"))
    .addHelpText("after", exitCodeHelp)
    .configureOutput({ outputError: () => {} })
    .exitOverride();

  const all = Object.entries(commands);
  const named = all.filter(([name]) => name === wanted);
  for (const [, load] of named.length > 0 ? named : all) {
    const { command } = await load();
    for (const each of [command, ...command.commands]) each.configureOutput(program.configureOutput()).exitOverride();
    program.addCommand(command);
  }
  return program;
}
