import { type Endpoint, itemOf, type RunRecord, routes } from "@candyland/contracts";
import { Command } from "commander";
import { BadInput } from "../cli/exit.ts";
import { examples, exitCodeHelp } from "../cli/help.ts";
import { checkInput, isId, repeated } from "../cli/input.ts";
import { messageOutput } from "../cli/output.ts";
import { announce, watchOrDetach } from "../launch/launch.ts";
import { attachOption, type LaunchOptions, launchFields, launchFlags, prNumber } from "../launch/options.ts";
import { withRuntimeOptions } from "../launch/runtime-options.ts";
import { readOptionalInstruction } from "../launch/text-input.ts";
import { call } from "../sidecar/client.ts";
import { ensureUp } from "../sidecar/ensure-up.ts";
import { type Home, homeOf } from "../sidecar/home.ts";

interface Options extends LaunchOptions {
  pr?: number;
}

/** Sends a request whose input is already checked. */
type Start = (sidecar: Endpoint) => Promise<RunRecord>;

const pullRequestFlags = {
  file: "--file",
  repo: "--repo",
  attach: "--attach",
  verify: "--verify",
  tokenCap: "--token-cap",
  costCap: "--cost-cap",
  startAt: "--start-at",
  until: "--until",
  runtime: "--runtime",
  model: "--model",
} as const;

export const command = withRuntimeOptions(new Command("verify"), "with --pr: ")
  .summary("run the proofs of work again, or judge a pull request")
  .description(
    "With an id, run the recorded proofs of that run or campaign again, with no model. With --pr, judge anyone's " +
      "open pull request from the same repository. Neither changes anything. " +
      "Ends done if everything holds, and otherwise partial.",
  )
  .argument("[id|text]", "the id of the work; with --pr, what it should do (default: its title and description)")
  .option("--pr <number>", "judge this open pull request", prNumber)
  .option("--file <file>", "with --pr: read the text from a file, or from stdin with -")
  .addOption(attachOption("with --pr: "))
  .option("--repo <dir>", "with --pr: the repository (default: .)", repeated)
  .option("--verify <command>", "with --pr: a check that must pass; repeat for several (default: discovered)", repeated)
  .option(
    "--token-cap <tokens>",
    "with --pr: finish up as the work nears this many tokens (default: 3 million)",
    Number,
  )
  .option("--cost-cap <usd>", "with --pr: the same, in dollars (default: none)", Number)
  .option("--start-at <time>", "with --pr: start then: a clock time, a span from now or an ISO date and time")
  .option("--until <time>", "with --pr: finish up so as to end by then")
  .option("--detach", "return as soon as the work has begun")
  .option("--json", "print the record as JSON; progress goes to stderr")
  .addHelpText(
    "after",
    examples(
      "verify r-4k7",
      "verify --pr 12 --repo ~/app",
      'verify --pr 12 "A sixth login in a minute gets 429" --json',
    ),
  )
  .addHelpText("after", exitCodeHelp)
  .action(async (argument: string | undefined, options: Options) => {
    const home = homeOf();
    const start =
      options.pr === undefined ? ofWork(argument, options, home) : await ofPullRequest(argument, options, home);
    const sidecar = await ensureUp(home);
    const run = await start(sidecar);
    announce(sidecar, run, messageOutput(options));
    await watchOrDetach(home, run, options);
  });

function ofWork(id: string | undefined, options: Options, { env }: Home): Start {
  if (id === undefined) throw new BadInput("say what to verify: give the id of a run or a campaign, or --pr NUMBER");
  const misplaced = Object.entries(pullRequestFlags).find(([name]) => name in options);
  if (misplaced) throw new BadInput(`${misplaced[1]} needs --pr; work is verified as it was recorded`);
  if (!isId(id)) throw new BadInput("an id looks like r-4k7m2p; see `detritus list`. Text needs --pr NUMBER");
  return (sidecar) => call(sidecar, routes.verify, { params: itemOf(id), input: { env, surface: "cli" } });
}

async function ofPullRequest(text: string | undefined, options: Options, home: Home): Promise<Start> {
  const prompt = await readOptionalInstruction(text, options.file);
  const fields = { ...launchFields(options, home), prompt, pr: options.pr };
  const input = checkInput(routes.verifyPr.input, fields, { ...launchFlags, prompt: "the text", pr: "--pr" });
  return (sidecar) => call(sidecar, routes.verifyPr, { input });
}
