import { RunInput, routes } from "@candyland/contracts";
import { examples, exitCodeHelp } from "../help.ts";
import { checkInput } from "../input.ts";
import { readInstruction } from "../launch/instruction.ts";
import { launch } from "../launch/launch.ts";
import { type LaunchOptions, launcher, launchFields, launchFlags } from "../launch/options.ts";
import { call } from "../sidecar/client.ts";
import { homeOf } from "../sidecar/home.ts";

interface Options extends LaunchOptions {
  deliver?: string;
  plan: boolean;
  from?: string;
}

const flags = { ...launchFlags, prompt: "the instruction", deliver: "--deliver", from: "--from" };

export const command = launcher("run")
  .summary("take one instruction to a reviewed pull request")
  .description(
    "Take one instruction to a reviewed pull request: plan, build, check, review, deliver. " +
      "Shows progress until the run ends or needs you. Ctrl-C only detaches.",
  )
  .option("--deliver <how>", "pr, or branch to leave a local branch and push nothing (default: pr)")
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
    const home = homeOf();
    const fields = {
      ...launchFields(options, home),
      prompt: await readInstruction(text, options.file),
      deliver: options.deliver,
      noPlan: !options.plan,
      from: options.from,
    };
    const input = checkInput(RunInput, fields, flags);
    await launch(home, options, {
      preview: (sidecar) => call(sidecar, routes.previewRun, { input }),
      create: (sidecar) => call(sidecar, routes.createRun, { input }),
    });
  });
