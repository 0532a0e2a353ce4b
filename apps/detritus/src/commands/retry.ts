import { itemOf, routes } from "@candyland/contracts";
import { Command } from "commander";
import { examples, exitCodeHelp } from "../cli/help.ts";
import { checkInput, idArgument } from "../cli/input.ts";
import { messageOutput } from "../cli/output.ts";
import { announce, watchOrDetach } from "../launch/launch.ts";
import { type LaunchOptions, launchFlags, scheduleFields } from "../launch/options.ts";
import { runtimeFields, withRuntimeOptions } from "../launch/runtime-options.ts";
import { readOptionalInstruction } from "../launch/text-input.ts";
import { call } from "../sidecar/client.ts";
import { ensureUp } from "../sidecar/ensure-up.ts";
import { homeOf } from "../sidecar/home.ts";

export const command = withRuntimeOptions(new Command("retry"))
  .summary("go on with work that has ended, as new work")
  .description(
    "Go on with partial, failed or stopped work, as new work with the same intent, level, checks and caps, in this " +
      "shell's environment. A run starts from its saved work, a quest takes up what was left, and a campaign starts " +
      "from what has landed.",
  )
  .addArgument(idArgument())
  .argument("[text]", "what to do differently, or besides")
  .option("--file <file>", "read the text from a file, or from stdin with -")
  .option("--token-cap <tokens>", "the new work's cap in tokens (default: as before)", Number)
  .option("--cost-cap <usd>", "the same, in dollars (default: as before)", Number)
  .option("--start-at <time>", "start then: a clock time, a span from now or an ISO date and time (default: now)")
  .option("--until <time>", "finish up so as to end by then (default: no deadline)")
  .option("--remote", "have workers carry out the new work (default: as before)")
  .option("--no-remote", "carry it out on this machine")
  .option("--detach", "return as soon as the work has begun")
  .option("--json", "print the new record as JSON; progress goes to stderr")
  .addHelpText("after", examples("retry r-4k7", 'retry r-4k7 "Use the existing parser"', "retry q-7m3 --cost-cap 40"))
  .addHelpText("after", exitCodeHelp)
  .action(async (id: string, words: string | undefined, options: LaunchOptions) => {
    const home = homeOf();
    const text = await readOptionalInstruction(words, options.file);
    const { tokenCap, costCap, remote } = options;
    const fields = {
      text,
      tokenCap,
      costCap,
      remote,
      ...scheduleFields(options),
      ...runtimeFields(options),
      env: home.env,
      surface: "cli",
    };
    const input = checkInput(routes.retry.input, fields, { ...launchFlags, text: "the text" });
    const sidecar = await ensureUp(home);
    const work = await call(sidecar, routes.retry, { params: itemOf(id), input });
    announce(sidecar, work, messageOutput(options));
    await watchOrDetach(home, work, options);
  });
