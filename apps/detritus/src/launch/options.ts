import { existsSync, statSync } from "node:fs";
import path from "node:path";
import type { Kind, LaunchInput } from "@candyland/contracts";
import { type Command, Option } from "commander";
import { BadInput } from "../cli/exit.ts";
import { repeated } from "../cli/input.ts";
import type { OutputFormat } from "../cli/output.ts";
import { timeZone } from "../cli/time-zone.ts";
import type { Home } from "../sidecar/home.ts";
import { type RuntimeOptions, runtimeFields, withRuntimeOptions } from "./runtime-options.ts";

export interface LaunchOptions extends OutputFormat, RuntimeOptions {
  file?: string;
  issue?: string;
  follow?: boolean;
  repo?: string[];
  base?: string;
  title?: string;
  branch?: string;
  draft?: boolean;
  remote?: boolean;
  verify?: string[];
  attach?: string[];
  level?: string;
  tokenCap?: number;
  costCap?: number;
  startAt?: string;
  until?: string;
  dryRun?: boolean;
  detach?: boolean;
}

const LEVELS = "L1 only reports, L2 waits for approval, L3 goes on to the pull request";
const TITLE = "the pull request's title (default: written from the final diff)";
const BRANCH = "the branch to publish; may have {slug}, {id} or {issue}";
const REMOTE_RUNS = "have workers carry out its runs; see `detritus workers`";

/** What the help says of each kind. The defaults themselves are the sidecar's. */
const helpByKind: Record<Kind, { levels: string; tokenCap: string; title: string; branch: string; remote: string }> = {
  run: {
    levels: `${LEVELS} (default: L3)`,
    tokenCap: "3 million",
    title: TITLE,
    branch: `${BRANCH} (default: under candyland/)`,
    remote: "have a worker carry it out; see `detritus workers`",
  },
  quest: {
    levels: `${LEVELS} (default: L2)`,
    tokenCap: "15 million",
    title: "the quest's title; each pull request gets its own",
    branch: "how its branches' names start, or a pattern with {slug}, {id} or {issue}",
    remote: REMOTE_RUNS,
  },
  campaign: {
    levels: "L2 waits for approval, L3 goes on to the pull requests (default: L2)",
    tokenCap: "30 million",
    title: TITLE,
    branch: `${BRANCH} (default: campaign/<id>)`,
    remote: REMOTE_RUNS,
  },
};

/** A pull request's number, also as the forges write it. */
export const prNumber = (text: string): number => Number(text.replace(/^[#!]/, ""));

export const attachOption = (condition = ""): Option =>
  new Option(
    "--attach <file>",
    `${condition}give agents a file or a picture, which is not committed; repeat for up to 20, with 25 MB together`,
  ).argParser(repeated);

/**
 * Adds the argument and the options that every command that starts work takes. One that `isLocal` hides `--remote`, and
 * still sends it, so that the refusal says why.
 */
export const withLaunchOptions = (
  command: Command,
  kind: Kind,
  { hidesLevel = false, isLocal = false } = {},
): Command =>
  withRuntimeOptions(command)
    .argument("[text]", "what you want done, in quotes (up to 1 MB)")
    .option("--file <file>", "read the text from a file, or from stdin with -")
    .option("--issue <number|url>", "take a GitHub or GitLab issue as the input; the text may then be left out")
    .addOption(attachOption())
    .option("--repo <dir>", "a repository to work in; repeat for several (default: .)", repeated)
    .option("--base <branch>", "start from and target this branch (default: the remote's default branch)")
    .option("--title <title>", helpByKind[kind].title)
    .option("--branch <name>", helpByKind[kind].branch)
    .option("--draft", "open each pull request as a draft")
    .option("--verify <command>", "a check that must pass; repeat for several (default: discovered)", repeated)
    .addOption(new Option("--level <level>", helpByKind[kind].levels).hideHelp(hidesLevel))
    .option(
      "--token-cap <tokens>",
      `finish up as the work nears this many tokens (default: ${helpByKind[kind].tokenCap})`,
      Number,
    )
    .option("--cost-cap <usd>", "the same, in dollars (default: none)", Number)
    .option("--start-at <time>", "start then: a clock time (22:00), a span from now (90m) or an ISO date and time")
    .option("--until <time>", "finish up so as to end by then, and deliver what is finished")
    .addOption(new Option("--remote", helpByKind[kind].remote).hideHelp(isLocal))
    .option("--follow", "keep responding to failed checks, comments and conflicts on its pull requests")
    .option("--dry-run", "show what the launch would do, and create nothing")
    .option("--detach", "return as soon as the work has begun")
    .option("--json", "print the record as JSON; progress goes to stderr");

export const deliverOption = (): Option =>
  new Option("--deliver <how>", "pr, or branch to leave a local branch and push nothing (default: pr)");

/** What the user calls each field of a launch's input. */
export const launchFlags: Partial<Record<keyof LaunchInput, string>> = {
  folders: "--repo",
  base: "--base",
  title: "--title",
  branch: "--branch",
  issue: "--issue",
  verify: "--verify",
  attachments: "--attach",
  autonomyLevel: "--level",
  tokenCap: "--token-cap",
  costCap: "--cost-cap",
  startAt: "--start-at",
  until: "--until",
  runtime: "--runtime",
  model: "--model",
  roles: "--runtime or --model",
};

/** The fields that every launch sends, not yet checked against its schema. */
export const launchFields = (options: LaunchOptions, home: Home): Record<keyof LaunchInput, unknown> => ({
  folders: (options.repo ?? ["."]).map(absoluteFolder),
  base: options.base,
  title: options.title,
  branch: options.branch,
  draft: options.draft,
  remote: options.remote,
  issue: options.issue,
  follow: options.follow,
  verify: options.verify,
  attachments: options.attach?.map(absoluteAttachment),
  autonomyLevel: options.level,
  tokenCap: options.tokenCap,
  costCap: options.costCap,
  ...scheduleFields(options),
  ...runtimeFields(options),
  env: home.env,
  surface: "cli",
});

function absoluteAttachment(file: string): string {
  if (file === "") throw new BadInput("--attach is empty");
  return path.resolve(file);
}

/** The zone is sent only with a time, since looking it up is slow. */
export const scheduleFields = ({ startAt, until }: LaunchOptions) => ({
  startAt,
  until,
  timeZone: startAt || until ? timeZone() : undefined,
});

export function absoluteFolder(folder: string): string {
  // An empty name is a script's unset variable, and must not come to mean the current folder.
  if (folder === "") throw new BadInput("--repo is empty");
  const absolute = path.resolve(folder);
  if (!existsSync(absolute)) throw new BadInput(`--repo ${absolute} does not exist`);
  if (!statSync(absolute).isDirectory()) throw new BadInput(`--repo ${absolute} is not a folder`);
  return absolute;
}
