import { routes } from "@candyland/contracts";
import { examples, exitCodeHelp } from "../help.ts";
import { launch } from "../launch/launch.ts";
import { deliverOption, type LaunchOptions, launcher } from "../launch/options.ts";
import { readInstruction } from "../launch/text-input.ts";

interface Options extends LaunchOptions {
  deliver?: string;
  plan: boolean;
  from?: string;
}

const flags = { prompt: "the instruction", deliver: "--deliver", from: "--from" };

export const command = launcher("run")
  .summary("take one instruction to a reviewed pull request")
  .description(
    "Take one instruction to a reviewed pull request: plan, build, check, review, deliver. " +
      "Shows progress until the run ends or needs you. Ctrl-C only detaches.",
  )
  .addOption(deliverOption())
  .option("--no-plan", "take a small instruction as the one task")
  .option("--from <id>", "start from the saved work of a run that failed or was stopped")
  .addHelpText(
    "after",
    examples(
      'run "Add rate limiting to the login route" --repo ~/app',
      'run "Fix the typo in the README" --no-plan --deliver branch',
      'run --file plan.md --verify "npm test" --level L2 --cost-cap 5',
      'run "Rename the field" --repo api --repo web --detach --json',
    ),
  )
  .addHelpText("after", exitCodeHelp)
  .action(async (text: string | undefined, options: Options) => {
    const { file, deliver, plan, from } = options;
    const fields = { prompt: await readInstruction(text, file), deliver, noPlan: !plan, from };
    await launch(options, { preview: routes.previewRun, create: routes.createRun, fields, flags });
  });
