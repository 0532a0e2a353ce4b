import { SoloRole } from "@candyland/contracts";
import { Argument, Command } from "commander";
import { examples, exitCodeHelp } from "../cli/help.ts";
import { withLaunchOptions } from "../launch/options.ts";
import { launchRun, type RunOptions } from "../launch/run-launch.ts";

interface Options extends RunOptions {
  bg?: boolean;
}

const withRole = new Command("spawn").addArgument(
  new Argument("<role>", "the role of the agent").choices(SoloRole.options),
);

export const command = withLaunchOptions(withRole, "run", { hidesLevel: true, isLocal: true })
  .alias("delegate")
  .summary("run a single agent and print its answer")
  .description(
    "Run a single agent and print its answer. What a coder or a debugger changes is checked and left on a local " +
      "branch; the others only read. Running out of turns is a failure. Ctrl-C only detaches.",
  )
  .option("--bg", "return at once; a notice tells when it has ended")
  .option("--max-turns <turns>", "the agent's turn limit (default: 50)", Number)
  .addHelpText(
    "after",
    examples('spawn researcher "Where are sessions stored?"', 'delegate debugger "The login test is red" --bg'),
  )
  .addHelpText("after", exitCodeHelp)
  .action((role: SoloRole, text: string | undefined, options: Options) =>
    launchRun(text, { ...options, detach: options.bg || options.detach }, { role }),
  );
