import { type Env, type Launch, MissingProgramError, run, start } from "@candyland/process";
import { diagnoseVersion } from "../../config/programs.ts";
import { Blocked, Outage } from "../../errors.ts";
import { excerpt } from "../../text/strings.ts";
import { CommandCutoff } from "../command-cutoff.ts";
import { type ConfigEntry, parseSettings, type Setting } from "./config.ts";

type GitResult = Awaited<ReturnType<typeof run>>;

export type GitLaunch = Parameters<typeof run>[2];

/** Starts git and waits for it. */
type Runner = (args: string[], launch: GitLaunch, runsHooks: boolean) => Promise<GitResult>;

interface Options {
  input?: Launch["input"];
  env?: Env;
  config?: ConfigEntry[];
  /** A time-out for this command. It applies only if it is shorter than the default. */
  withinMs?: number;
  /** Replaces the default limit on the size of the output. */
  maxBytes?: number;
  /** Whether the repo's hooks may run its tools, which need their caches. */
  runsHooks?: boolean;
}

/** Nobody can answer a prompt, and git's messages are matched in English. */
const NO_PROMPTS = { GIT_TERMINAL_PROMPT: "0", GCM_INTERACTIVE: "never", GIT_EDITOR: "true", LANGUAGE: "en" };

/** Ignores `git replace`, so that a hash always names the same commit. */
const NO_REPLACE_REFS = { GIT_NO_REPLACE_OBJECTS: "1" };

const UNREACHABLE =
  /could not resolve (host|proxy)|(failed|couldn't|unable) to connect|connection (refused|reset|timed out|closed)|network is unreachable|temporary failure in name|returned error: (5\d\d|429)|HTTP 5\d\d|empty reply from server|early EOF|operation (timed out|too slow)|no route to host|dial tcp|(recv|send) failure/i;
const NEEDS_LOGIN =
  /could not read (username|password)|authentication failed|permission denied \(|host key verification/i;

/** Whether the remote rejected a push. Its messages are arbitrary, and must not be read as git's. */
const isRejectedPush = (stderr: string) =>
  /^error: failed to push some refs/m.test(stderr) &&
  !/^(error: RPC failed|fatal: the remote end hung up)/m.test(stderr);

/** Runs git commands in one folder, with one environment. */
export class Git {
  constructor(
    readonly cwd: string,
    readonly env: Env,
    readonly timeoutMs: number,
    readonly signal?: AbortSignal,
    readonly cutoff = new CommandCutoff(),
    private readonly runner: Runner = (args, launch) => run("git", args, launch),
  ) {}

  /** A copy that runs in another folder, with these variables added. */
  in(cwd: string, env: Env = {}): Git {
    return new Git(cwd, { ...this.env, ...env }, this.timeoutMs, this.signal, this.cutoff, this.runner);
  }

  /** A copy that runs each command through `runner`. */
  runningWith(runner: Runner): Git {
    return new Git(this.cwd, this.env, this.timeoutMs, this.signal, this.cutoff, runner);
  }

  /** A copy for commands whose time grows with the size of the repo. */
  withoutTimeout(): Git {
    return new Git(this.cwd, this.env, Number.POSITIVE_INFINITY, this.signal, this.cutoff, this.runner);
  }

  /** A command's output, of any size and at its reader's pace. It never runs in a sandbox. Throws if the command fails. */
  async *stream(args: string[], input: string): AsyncGenerator<Buffer> {
    const { cwd, signal } = this;
    const env = { ...this.env, ...NO_PROMPTS, ...NO_REPLACE_REFS };
    const child = start("git", args, { cwd, env, input, signal, timeoutMs: Number.POSITIVE_INFINITY });
    try {
      yield* child.stdout;
      const exit = await child.exited;
      if (exit.code !== 0) throw this.failure(args, { ...exit, stdout: "", truncated: false });
    } finally {
      child.end();
    }
  }

  /** Runs a command and returns its result, whatever the exit code. */
  async tryRun(
    args: string[],
    { input, env, maxBytes, config = [], withinMs = this.timeoutMs, runsHooks = false }: Options = {},
  ): Promise<GitResult> {
    const { cwd } = this;
    const timeoutMs = Math.min(withinMs, this.timeoutMs);
    try {
      const settings = config.flatMap(([key, value]) => ["-c", `${key}=${value}`]);
      const variables = { ...this.env, ...NO_PROMPTS, ...NO_REPLACE_REFS, ...env };
      const launch = { cwd, input, maxBytes, timeoutMs, env: variables };
      const runWith = (signal?: AbortSignal) => this.runner([...settings, ...args], { ...launch, signal }, runsHooks);
      return await (runsHooks ? this.cutoff.run(this.signal, runWith) : runWith(this.signal));
    } catch (error) {
      if (!(error instanceof MissingProgramError)) throw error;
      throw new Blocked("missing-program", "git was not found on PATH. Install it, then try again.", { cause: error });
    }
  }

  /** Runs a command and returns its output without the final newline. Throws if the command fails. */
  async read(args: string[], options?: Options): Promise<string> {
    const result = await this.tryRun(args, options);
    if (result.code !== 0) throw this.failure(args, result);
    return result.stdout.replace(/\n$/, "");
  }

  /** Like `read`, but returns undefined if git exits with code 1 or prints an error that matches `absent`. */
  async readIfAny(args: string[], absent?: RegExp): Promise<string | undefined> {
    const result = await this.tryRun(args);
    if (result.code === 0) return result.stdout.replace(/\n$/, "");
    if (!result.timedOut && (result.code === 1 || absent?.test(result.stderr))) return undefined;
    throw this.failure(args, result);
  }

  /** Splits the output of a command that was given `-z`. */
  async list(args: string[]): Promise<string[]> {
    return (await this.read(args)).split("\0").filter(Boolean);
  }

  /** Runs a command that answers yes with exit code 0 and no with 1. */
  async succeeds(args: string[]): Promise<boolean> {
    const result = await this.tryRun(args);
    if (result.timedOut || (result.code !== 0 && result.code !== 1)) throw this.failure(args, result);
    return result.code === 0;
  }

  /** Runs a command that contacts a remote. Only an outage, a time-out or a missing login throws. */
  async online(args: string[], options?: Options): Promise<GitResult> {
    const result = await this.tryRun(args, options);
    if (result.code === 0 || isRejectedPush(result.stderr)) return result;
    const remedy =
      "Make `git fetch` work in your checkout with no prompt (a credential helper, or a key in ssh-agent).";
    if (result.timedOut) {
      throw new Blocked(
        "git-timeout",
        `git ${args[0]} timed out. It may be waiting for a password or a passphrase. ${remedy}`,
      );
    }
    if (NEEDS_LOGIN.test(result.stderr)) {
      throw new Blocked("git-login", `git ${args[0]} needs a password or a key: ${outputOf(result)}\n${remedy}`);
    }
    const gitErrors = result.stderr
      .split("\n")
      .filter((line) => /^((fatal|error|ssh|kex_\w+|batch response):|Connection )/.test(line));
    if (UNREACHABLE.test(gitErrors.join("\n"))) throw new Outage(`The remote cannot be reached: ${outputOf(result)}`);
    return result;
  }

  /** Every setting that git sees here, in the order in which it reads them. The last value of a key applies. */
  async settings(): Promise<Setting[]> {
    return parseSettings(await this.read(["config", "--list", "--show-scope", "-z"]));
  }

  failure(args: string[], result: GitResult): Error {
    return new Error(`git ${args[0]} ${result.timedOut ? "timed out" : "failed"} in ${this.cwd}: ${outputOf(result)}`);
  }
}

/** Both output streams, shortened for a message. */
export const outputOf = ({ stdout, stderr }: GitResult): string => excerpt(`${stdout}\n${stderr}`.trim(), 16_000);

/** This version added `rev-parse --path-format` and `GIT_CONFIG_COUNT`. */
const MINIMUM_VERSION = "2.31.0";

export const diagnoseGit = (env: Env) =>
  diagnoseVersion(
    { name: "git", program: "git", minimum: MINIMUM_VERSION, remedy: "Install a current git (https://git-scm.com)." },
    env,
  );
