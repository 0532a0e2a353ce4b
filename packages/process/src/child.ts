import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import spawn from "cross-spawn";
import { awakeTimer } from "./awake-timer.ts";
import type { Exit, Launch } from "./launch.ts";
import { locateProgram, MissingProgramError } from "./program.ts";
import { endTree, type TreeHandle } from "./tree/ending.ts";
import { systemTable } from "./tree/process-table.ts";
import { registerTree } from "./tree/registry.ts";
import { newTag, withTags } from "./tree/tag.ts";
import { windowsTreeHandle } from "./tree/windows/job-object.ts";
import { type Wrappers, wrapperArgs } from "./tree/wrappers.ts";

interface SpawnOptions extends Wrappers {
  /** Whether the child's descendants are ended or keep running when the child exits by itself. */
  leftovers: "end" | "keep";
  /** A file descriptor that receives both output streams. By default each stream has its own pipe. */
  outputFd?: number;
  windowsVerbatimArguments?: boolean;
}

interface Child extends Pick<ChildProcess, "stdout" | "stderr"> {
  /** Settles once the child, and any descendants that had to be ended, have exited. Output may remain in its pipes. */
  gone: Promise<Exit>;
}

/** How long to wait for the exit status after ending a tree. Only a child that cannot be killed takes this long. */
const EXIT_STATUS_MS = 2000;

/** Starts a child as the leader of a new process tree. A time-out or an abort ends the whole tree. */
export function spawnChild(program: string, args: string[], launch: Launch, options: SpawnOptions): Child {
  const { input, sandbox } = launch;
  const tag = newTag();
  const file = locateProgram(program, launch);
  const [command = file, ...commandArgs] = [...wrapperArgs(options, tag), ...(sandbox?.args ?? []), file, ...args];
  const output = options.outputFd ?? "pipe";
  const entry = registerTree(tag);

  let child: ChildProcess;
  try {
    child = spawn(command, commandArgs, {
      cwd: launch.cwd,
      env: withTags(launch.env, tag),
      stdio: [input === undefined ? "ignore" : "pipe", output, output],
      // A new session has no terminal to prompt on. On Windows this option would open a console instead.
      detached: process.platform !== "win32",
      windowsHide: true,
      windowsVerbatimArguments: options.windowsVerbatimArguments,
    });
  } catch (error) {
    entry.remove();
    throw startFailure(program, error);
  }
  child.stdin?.on("error", () => {});
  if (typeof input === "string") child.stdin?.end(input);
  else if (input && child.stdin) input.on("error", () => child.stdin?.destroy()).pipe(child.stdin);

  async function supervise(): Promise<Exit> {
    const { pid } = child;
    if (pid === undefined) throw startFailure(program, (await once(child, "error"))[0]);
    if (process.platform === "win32") {
      const isRunning = () => child.exitCode === null && child.signalCode === null;
      return waitForExit(child, windowsTreeHandle(pid, isRunning), launch, options);
    }
    const leader = systemTable.identifyChild(pid);
    entry.recordLeader(leader);
    const end = () => endTree({ tag, leader }, { sparesLeader: sandbox?.staysAsParent });
    return waitForExit(child, { end, release() {} }, launch, options);
  }

  return { stdout: child.stdout, stderr: child.stderr, gone: supervise().finally(entry.remove) };
}

async function waitForExit(
  child: ChildProcess,
  tree: TreeHandle,
  launch: Launch,
  { leftovers }: SpawnOptions,
): Promise<Exit> {
  // If a `.cmd` shim is missing, cross-spawn emits `error` instead of `exit`.
  const exited = new Promise((resolve) => child.once("exit", resolve).on("error", resolve));
  const cause = await firstCause(exited, launch);
  try {
    if (cause !== "exit" || leftovers === "end") await tree.end();
    await firstCause(exited, { timeoutMs: EXIT_STATUS_MS });
    return { code: child.exitCode, signal: child.signalCode, timedOut: cause === "time-out" };
  } finally {
    tree.release();
    child.stdin?.destroy();
  }
}

function firstCause(exited: Promise<unknown>, { timeoutMs, signal }: Pick<Launch, "timeoutMs" | "signal">) {
  return new Promise<"exit" | "time-out" | "abort">((resolve) => {
    const settleAs = (cause: Parameters<typeof resolve>[0]) => () => {
      timer.cancel();
      signal?.removeEventListener("abort", onAbort);
      resolve(cause);
    };
    const timer = awakeTimer(timeoutMs, settleAs("time-out"));
    const onAbort = settleAs("abort");
    signal?.addEventListener("abort", onAbort);
    if (signal?.aborted) onAbort();
    exited.then(settleAs("exit"));
  });
}

function startFailure(program: string, cause: unknown): Error {
  const { code, message } = cause as NodeJS.ErrnoException;
  if (code === "ENOENT" || code === "EACCES") return new MissingProgramError(program, { cause });
  return new Error(`Cannot start ${program}: ${message}`, { cause });
}
