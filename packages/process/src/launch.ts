import type { Readable } from "node:stream";

export type Env = Record<string, string>;

export interface Launch {
  cwd: string;
  /** The whole environment. It is never merged with this process's own. */
  env: Env;
  /** The time during which the machine sleeps is not counted. It may be `Infinity`. */
  timeoutMs: number;
  signal?: AbortSignal;
  /** Written to stdin, which is then closed. The child need not read it. */
  input?: string | Readable;
  sandbox?: SandboxCommand;
}

/** A program that runs a command in a sandbox. */
export interface SandboxCommand {
  /** The program's path and its arguments, to which the command is appended. */
  args: string[];
  /** Whether it stays as the command's parent, and kills all that is inside as soon as either of them exits. */
  staysAsParent: boolean;
}

export type Exit = { code: number | null; signal: string | null; timedOut: boolean };

/** Reads a variable as the platform does: Windows ignores the case of its name. */
export function variable(env: Env, name: string, platform = process.platform): string | undefined {
  if (platform !== "win32") return env[name];
  return Object.entries(env).find(([key]) => key.toUpperCase() === name)?.[1];
}
