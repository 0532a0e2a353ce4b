import { existsSync, statSync } from "node:fs";
import path from "node:path";
import type { LaunchInput } from "@candyland/contracts";
import { Command, Option } from "commander";
import { BadInput } from "../exit.ts";
import type { Format } from "../output.ts";
import type { Home } from "../sidecar/home.ts";

export interface LaunchOptions extends Format {
  file?: string;
  issue?: string;
  follow?: boolean;
  repo?: string[];
  base?: string;
  verify?: string[];
  level?: string;
  tokenCap?: number;
  costCap?: number;
  dryRun?: boolean;
  detach?: boolean;
}

const LEVELS = "L1 only reports, L2 waits for approval, L3 goes on to the pull request";

const repeated = (value: string, earlier: string[] = []) => [...earlier, value];

/** A command with the argument and the options that every launcher takes. With no `levels`, help omits them. */
export const launcher = (command: string | Command, levels: string | null = LEVELS): Command =>
  (typeof command === "string" ? new Command(command) : command)
    .argument("[text]", "what you want done, in quotes (up to 1 MB)")
    .option("--file <file>", "read the text from a file, or from stdin with -")
    .option("--issue <number|url>", "take a GitHub issue as the input; the text may then be left out")
    .option("--repo <dir>", "a repository to work in; repeat for several (default: .)", repeated)
    .option("--base <branch>", "start from and target this branch (default: the remote's default branch)")
    .option("--verify <command>", "a check that must pass; repeat for several (default: discovered)", repeated)
    .addOption(new Option("--level <level>", levels ?? "").hideHelp(levels === null))
    .option("--token-cap <tokens>", "spend no more tokens than this", Number)
    .option("--cost-cap <usd>", "spend no more dollars than this", Number)
    .option("--follow", "go on answering failed checks, comments and conflicts on its pull requests")
    .option("--dry-run", "show what the launch would do, and create nothing")
    .option("--detach", "return as soon as the work has begun")
    .option("--json", "print the record as JSON; progress goes to stderr");

export const deliverOption = (): Option =>
  new Option("--deliver <how>", "pr, or branch to leave a local branch and push nothing (default: pr)");

/** What the user calls each field of a launch's input. */
export const launchFlags: Partial<Record<keyof LaunchInput, string>> = {
  folders: "--repo",
  base: "--base",
  issue: "--issue",
  verify: "--verify",
  autonomyLevel: "--level",
  tokenCap: "--token-cap",
  costCap: "--cost-cap",
};

/** The fields that every launch sends, not yet checked against its schema. */
export const launchFields = (options: LaunchOptions, home: Home): Record<keyof LaunchInput, unknown> => ({
  folders: (options.repo ?? ["."]).map(absoluteFolder),
  base: options.base,
  issue: options.issue,
  follow: options.follow,
  verify: options.verify,
  autonomyLevel: options.level,
  tokenCap: options.tokenCap,
  costCap: options.costCap,
  env: home.env,
  surface: "cli",
});

export function absoluteFolder(folder: string): string {
  // An empty name is a script's unset variable, and must not come to mean the current folder.
  if (folder === "") throw new BadInput("--repo is empty");
  const absolute = path.resolve(folder);
  if (!existsSync(absolute)) throw new BadInput(`--repo ${absolute} does not exist`);
  if (!statSync(absolute).isDirectory()) throw new BadInput(`--repo ${absolute} is not a folder`);
  return absolute;
}
