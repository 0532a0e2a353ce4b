import type { Command } from "commander";
import { BadInput } from "../cli/exit.ts";
import { examples, exitCodeHelp } from "../cli/help.ts";
import { continueRun } from "../launch/continue-run.ts";
import { launchRun, type RunOptions, runCommand } from "../launch/run-launch.ts";

interface Options extends RunOptions {
  yes?: boolean;
}

/** A run that is continued keeps its other options as it was launched with them. */
const flagsWithoutGoal = ["--repo", "--yes", "--detach", "--json"];

export const command = runCommand("orchestrate", { isLocal: true })
  .aliases(["orc", "o"])
  .summary("start or continue a run in which you decide about failed tasks")
  .description(
    "Start an attended run: when a task fails, you choose to retry, edit, skip or abort while the others go on. " +
      "With no goal, offers to continue this repository's unfinished attended run. Ctrl-C only detaches.",
  )
  .option("-y, --yes", "with no goal, continue without asking")
  .addHelpText(
    "after",
    examples('orchestrate "Add rate limiting to the login route"', 'o "Split the parser" --max-turns 4', "orchestrate"),
  )
  .addHelpText("after", exitCodeHelp)
  .action((text: string | undefined, options: Options, self: Command) => {
    if ((text ?? options.file ?? options.issue) !== undefined) return launchRun(text, options, { attended: true });
    const given = self.options.filter((option) => self.getOptionValueSource(option.attributeName()) === "cli");
    const unusable = given.find(({ long = "" }) => !flagsWithoutGoal.includes(long));
    if (unusable) throw new BadInput(`${unusable.long} needs a goal; a run that is continued keeps its own options`);
    return continueRun(options);
  });
