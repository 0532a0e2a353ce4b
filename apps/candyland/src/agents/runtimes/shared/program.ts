import { open } from "node:fs/promises";
import { basename } from "node:path";
import type { Readable } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import { type Env, type Exit, findProgram, MissingProgramError, start } from "@candyland/process";
import { withWorktreePaths } from "../../../config/environment/search-paths.ts";
import { Blocked } from "../../../errors.ts";
import type { AgentLaunch } from "../../runtime.ts";

const BYTES_PER_TURN = 8 * 1024;

export type RunningProgram = ReturnType<typeof start>;
export type ProgramExit = Exit & { stderr: string };

export const describeExit = ({ code, signal }: Exit): string =>
  signal ? `it was ended by ${signal}` : `it exited with code ${code}`;

interface AgentCommand {
  program: string;
  args: string[];
  env: Env;
  /** A stream keeps stdin open, for a protocol that runs both ways. */
  input: string | Readable;
  /** Tells the user how to get the program, in whole sentences. */
  install: string;
}

/**
 * Runs an agent's program in the launch's sandbox, and resolves when its whole process tree is gone. `read` must read
 * all of stdout or end the program. If it throws, the program is ended.
 */
export async function runProgram(
  launch: AgentLaunch,
  { program, args, env, input, install }: AgentCommand,
  signal: AbortSignal,
  read: (child: RunningProgram) => Promise<void>,
): Promise<ProgramExit> {
  const { cwd, sandbox, userServers } = launch;
  try {
    const [file, ...first] = await resolveCommand(program, launch.env);
    const inSandbox = sandbox.wrap(
      { cwd, input, signal, env: withWorktreePaths(env), timeoutMs: Number.POSITIVE_INFINITY },
      [file, ...first, ...userServers.flatMap(({ command }) => command ?? [])],
    );
    const child = start(file, [...first, ...args], inSandbox);
    await read(child).catch(async (error) => {
      child.end();
      await child.exited;
      throw error;
    });
    const exit = await child.exited;
    sandbox.requireStarted(exit, exit.stderr);
    return exit;
  } catch (error) {
    if (!(error instanceof MissingProgramError)) throw error;
    throw new Blocked("missing-program", `${program} was not found. ${install} Then resume.`, { cause: error });
  }
}

/**
 * Resolves `program` against `env`, so that the PATH it is later started with does not matter. For a `#!/usr/bin/env`
 * script, such as npm installs, the interpreter is resolved too.
 */
async function resolveCommand(program: string, env: Env): Promise<[string, ...string[]]> {
  const file = basename(program) === program ? findProgram(program, env) : program;
  if (!file) throw new MissingProgramError(program);
  const start = await firstBytesOf(file).catch(() => "");
  const name = process.platform === "win32" ? undefined : start.match(/^#! ?\S*\/env +([\w.-]+) *\n/)?.[1];
  if (!name) return [file];
  const interpreter = findProgram(name, env);
  if (!interpreter) throw new MissingProgramError(name);
  return [interpreter, file];
}

async function firstBytesOf(file: string): Promise<string> {
  const handle = await open(file);
  try {
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(256));
    return buffer.toString("latin1", 0, bytesRead);
  } finally {
    await handle.close();
  }
}

/**
 * The bytes of a stream, a little for each turn of the event loop. Left alone, Node hands over megabytes of every busy
 * pipe in one turn, and no request is answered until they are stored.
 */
export async function* paced(stream: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  for await (const chunk of stream) {
    for (let from = 0; from < chunk.length; from += BYTES_PER_TURN) {
      yield chunk.subarray(from, from + BYTES_PER_TURN);
      await nextTurn();
    }
  }
}
