import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import spawn from "cross-spawn";
import { awakeTimer } from "./awake-timer.ts";
import type { Exit, Launch } from "./launch.ts";
import { openEntry } from "./ledger.ts";
import { locateProgram, MissingProgramError } from "./program.ts";
import { endTree } from "./tree/ending.ts";
import type { Grip } from "./tree/grip.ts";
import { gripWindowsTree } from "./tree/job-object.ts";
import { systemTable } from "./tree/system-table.ts";
import { newTag, withTags } from "./tree/tag.ts";
import { type Wrappers, wrapperWords } from "./tree/wrappers.ts";

interface Manner extends Wrappers {
  /** What becomes of the rest of the tree when the child exits by itself. */
  leftovers: "end" | "spare";
  /** A descriptor to take both output streams, in place of a pipe each. */
  outputFd?: number;
  windowsVerbatimArguments?: boolean;
}

interface Child extends Pick<ChildProcess, "stdout" | "stderr"> {
  /** Settles once the child, and whatever of its tree had to end, is gone. Its pipes may still hold output. */
  gone: Promise<Exit>;
}

/** How long to wait for the exit status of a child whose tree has been ended. Only an unkillable one has none. */
const EXIT_STATUS_MS = 2000;

/** Starts a child as the leader of a new tree, which a time-out or an abort ends. */
export function spawnChild(program: string, args: string[], launch: Launch, manner: Manner): Child {
  const tag = newTag();
  const file = locateProgram(program, launch);
  const [command = file, ...words] = [...wrapperWords(manner, tag), file, ...args];
  const output = manner.outputFd ?? "pipe";
  const entry = openEntry(tag);

  let child: ChildProcess;
  try {
    child = spawn(command, words, {
      cwd: launch.cwd,
      env: withTags(launch.env, tag),
      stdio: [launch.input === undefined ? "ignore" : "pipe", output, output],
      // A new session has no terminal to prompt on. On Windows this option would bring a console instead.
      detached: process.platform !== "win32",
      windowsHide: true,
      windowsVerbatimArguments: manner.windowsVerbatimArguments,
    });
  } catch (error) {
    entry.drop();
    throw startFailure(program, error);
  }
  child.stdin?.on("error", () => {}).end(launch.input);

  async function live(): Promise<Exit> {
    const { pid } = child;
    if (pid === undefined) throw startFailure(program, (await once(child, "error"))[0]);
    if (process.platform === "win32") {
      const isRunning = () => child.exitCode === null && child.signalCode === null;
      return watch(child, gripWindowsTree(pid, isRunning), launch, manner);
    }
    const leader = systemTable.identifyNewborn(pid);
    entry.noteLeader(leader);
    return watch(child, { end: () => endTree({ tag, leader }), release() {} }, launch, manner);
  }

  return { stdout: child.stdout, stderr: child.stderr, gone: live().finally(entry.drop) };
}

async function watch(child: ChildProcess, tree: Grip, launch: Launch, { leftovers }: Manner): Promise<Exit> {
  // cross-spawn reports a `.cmd` shim that went missing as an error in place of the exit.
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
