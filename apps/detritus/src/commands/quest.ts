import path from "node:path";
import { routes } from "@candyland/contracts";
import { Command } from "commander";
import { BadInput } from "../cli/exit.ts";
import { examples, exitCodeHelp } from "../cli/help.ts";
import { launch } from "../launch/launch.ts";
import { deliverOption, type LaunchOptions, prNumber, withLaunchOptions } from "../launch/options.ts";
import { readInstruction, readTextFile } from "../launch/text-input.ts";

interface Options extends LaunchOptions {
  scope?: string;
  safety?: string;
  stopWhen?: string;
  tasks?: string;
  against?: string;
  pr?: number;
  keepWatching?: boolean;
  maxOpenPrs?: number;
  deliver?: string;
}

const flags = {
  objective: "the objective",
  scope: "--scope",
  safety: "--safety",
  stopWhen: "--stop-when",
  tasks: "--tasks",
  against: "--against",
  pr: "--pr",
  maxOpenPrs: "--max-open-prs",
  deliver: "--deliver",
};

export const command = withLaunchOptions(new Command("quest"), "quest")
  .summary("work towards an objective, with a reviewed pull request for each piece of work")
  .description(
    "Work towards an objective in iterations called ticks: each finds work, triages it, and launches a run for each accepted piece. " +
      "At L2, the default, each run waits for `approve`. Ctrl-C only detaches.",
  )
  .option("--scope <text>", "where to look, and where not")
  .option("--safety <text>", "what no run may change")
  .option("--stop-when <text>", "when the quest is finished")
  .option("--tasks <file>", "work through a Markdown or plain list; checked boxes are skipped")
  .option("--against <file>", "check the repository against this document's requirements")
  .option("--pr <number>", "look at this open pull request, and deliver into its branch", prNumber)
  .option("--keep-watching", "with nothing left to do, wait for new commits on the base instead of ending")
  .option("--max-open-prs <count>", "wait while this many are open or await approval (default at L2: 5)", Number)
  .addOption(deliverOption())
  .addHelpText(
    "after",
    examples(
      'quest "Keep flaky tests under control" --level L3 --keep-watching',
      'quest "Find dead code" --scope "src/ only" --level L1',
      "quest --tasks TODO.md --max-open-prs 3",
      "quest --against docs/security.md --pr 42 --level L1",
    ),
  )
  .addHelpText("after", exitCodeHelp)
  .action(async (text: string | undefined, options: Options) => {
    const { file, tasks, against, scope, safety, stopWhen, pr, keepWatching, maxOpenPrs, deliver } = options;
    if ([file, tasks, against].filter((name) => name === "-").length > 1) {
      throw new BadInput("only one of --file, --tasks and --against can read stdin");
    }
    const texts = {
      objective: await readInstruction(text, options, impliedObjective(options)),
      tasks: await readTextFile("--tasks", tasks),
      against: await readTextFile("--against", against),
    };
    const fields = { ...texts, scope, safety, stopWhen, pr, keepWatching, maxOpenPrs, deliver };
    await launch(options, { preview: routes.previewQuest, create: routes.createQuest, fields, flags });
  });

function impliedObjective({ tasks, against, pr }: Options): string | undefined {
  if (tasks !== undefined) return `Do the tasks in ${nameOf(tasks, "the given list")}`;
  if (against === undefined) return undefined;
  return `Check ${pr ? `pull request #${pr}` : "the repository"} against ${nameOf(against, "the given document")}`;
}

/** The objective is quoted in pull requests, so the user's folders stay out of it. */
const nameOf = (file: string, onStdin: string) => (file === "-" ? onStdin : path.basename(file));
