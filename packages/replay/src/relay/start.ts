import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { startDetached } from "@candyland/process";
import { git } from "../git.ts";
import { CLIENT_NAMES, type ClientName } from "../scripted-model/clients/client.ts";
import { clientPrograms } from "../scripted-model/clients/programs.ts";
import type { Source, TrialOptions } from "./server.ts";
import { loadTrial, trialFile } from "./trial.ts";
import { UsageError } from "./usage-error.ts";

/** These could lead a trial to a real account, or out of its folder. */
const RESERVED =
  /^(HOME|XDG_(CONFIG|DATA)_HOME|CANDYLAND_HOME|CLAUDE_CONFIG_DIR|(ANTHROPIC|OPENAI|CODEX|OPENCODE|GH|GL|GLAB|GITLAB|CLAUDE_CODE_(USE|OAUTH))_.*|(GITHUB_.*|OAUTH_)TOKEN)$/;

const relay = fileURLToPath(import.meta.url);
const programs = {
  relay,
  detritus: join(dirname(relay), "detritus.js"),
  ...clientPrograms(join(dirname(relay), "..")),
};
const onlyPath = { PATH: process.env.PATH ?? "" };

interface StartOptions {
  folder?: string;
  env?: string[];
  /** The names of the repositories that go on GitLab. */
  gitlab?: string[];
  runtime: string;
  "reviewer-runtime"?: string;
}

/** Starts a trial's server in the background, and says how to use it. */
export async function startTrial(repos: string[], given: StartOptions): Promise<string> {
  if (repos.length === 0) throw new UsageError("Name at least one git repository.");
  const variables = Object.fromEntries((given.env ?? []).map(variableOf));
  const sources = await Promise.all(repos.map(sourceOf));
  const names = sources.map(({ name }) => name);
  if (new Set(names).size < names.length) {
    throw new UsageError("Two repositories have one name. Give them as NAME=PATH.");
  }
  const { gitlab: onGitLab = [] } = given;
  const unknown = onGitLab.find((name) => !names.includes(name));
  if (unknown !== undefined) throw new UsageError(`--gitlab takes one of ${names.join(", ")}, not ${unknown}.`);
  const runtime = clientOf("--runtime", given.runtime);
  const { "reviewer-runtime": forReviewer } = given;
  const reviewerRuntime = forReviewer === undefined ? undefined : clientOf("--reviewer-runtime", forReviewer);
  const folder = emptyFolder(given.folder);
  const options: TrialOptions = { folder, sources, onGitLab, variables, runtime, reviewerRuntime, programs };
  const logFile = join(folder, "relay.log");
  // Not as an argument, which every user of the machine can read.
  const env = { ...onlyPath, RELAY_OPTIONS: JSON.stringify(options) };
  const { exited } = startDetached(process.execPath, [relay, "serve"], { cwd: folder, env, logFile });
  while (!existsSync(trialFile(folder))) {
    const exit = await Promise.race([exited, sleep(50)]);
    if (exit) throw new UsageError(`The trial could not start.\n${readFileSync(logFile, "utf8")}`);
  }

  return [
    `The trial is in ${folder}.`,
    ...loadTrial(folder).repos.map(({ fullName, checkout }) => `${fullName} is checked out in ${checkout}.`),
    "",
    `  ${folder}/detritus run "..." --detach`,
    `  ${folder}/relay next`,
    `  ${folder}/relay help`,
  ].join("\n");
}

function clientOf(flag: string, given: string): ClientName {
  const name = CLIENT_NAMES.find((candidate) => candidate === given);
  if (!name) throw new UsageError(`${flag} takes one of ${CLIENT_NAMES.join(", ")}, not ${given}.`);
  return name;
}

function variableOf(argument: string): [string, string] {
  const [, name, value = name && process.env[name]] = /^(\w+)(?:=(.*))?$/s.exec(argument) ?? [];
  if (!name) throw new UsageError(`--env takes NAME or NAME=VALUE, not ${argument}.`);
  if (RESERVED.test(name))
    throw new UsageError(`${name} cannot be passed: a trial has its own home, model and forges.`);
  if (value === undefined) throw new UsageError(`${name} is not set in this shell.`);
  return [name, value];
}

async function sourceOf(argument: string): Promise<Source> {
  const [, name, place = "", ref = "HEAD"] = /^(?:([\w.-]+)=)?(.*?)(?:#([^#]+))?$/s.exec(argument) ?? [];
  const path = resolve(place);
  const read = (...args: string[]) => git(path, onlyPath, ...args).catch(() => undefined);
  const commit = await read("rev-parse", "--verify", "--end-of-options", `${ref}^{commit}`);
  if (!commit) throw new UsageError(`${path} is not a git repository that has the commit ${ref}.`);
  const branch = (await read("symbolic-ref", "--short", "HEAD")) ?? "main";
  return { name: name ?? (basename(path, ".git").replace(/[^\w.-]/g, "-") || "app"), path, commit, branch };
}

function emptyFolder(given: string | undefined): string {
  const folder = given ?? mkdtempSync(join(tmpdir(), "relay-"));
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (readdirSync(folder).length > 0) throw new UsageError(`${folder} is not empty.`);
  return realpathSync(folder);
}
