import { type RunInput, routes } from "@candyland/contracts";
import { Command, Option } from "commander";
import { launch } from "./launch.ts";
import { deliverOption, type LaunchOptions, prNumber, withLaunchOptions } from "./options.ts";
import { readInstruction } from "./text-input.ts";

export interface RunOptions extends LaunchOptions {
  deliver?: string;
  plan?: boolean;
  from?: string;
  pr?: number;
  maxTurns?: number;
}

const flags = { prompt: "the instruction", deliver: "--deliver", from: "--from", pr: "--pr", maxTurns: "--max-turns" };

/** A command with the options that `run` and `orchestrate` share. */
export const runCommand = (name: string, { isLocal = false } = {}): Command =>
  withLaunchOptions(new Command(name), "run", { isLocal })
    .addOption(deliverOption())
    .option("--pr <number>", "work on this open pull request's branch, and push to it", prNumber)
    .option("--no-plan", "skip planning, and use the instruction as the only task")
    .option(
      "--from <id>",
      "continue from a run that failed or was stopped, with its saved work, level, caps and checks",
    )
    .addOption(new Option("--no-remote", "with --from: go on here, though that run was remote").hideHelp(isLocal))
    .option("--max-turns <turns>", "the turn limit of each coder; tasks are planned to fit (default: 50)", Number);

export async function launchRun(
  text: string | undefined,
  options: RunOptions,
  mode: Pick<RunInput, "attended" | "role">,
): Promise<void> {
  const { deliver, plan = true, from, pr, maxTurns } = options;
  const fields = { prompt: await readInstruction(text, options), deliver, noPlan: !plan, from, pr, maxTurns, ...mode };
  await launch(options, { preview: routes.previewRun, create: routes.createRun, fields, flags, role: mode.role });
}
