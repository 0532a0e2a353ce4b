import type { Env, SandboxCommand } from "@candyland/process";

export interface PathRule {
  /** A real path, with no link in it. */
  path: string;
  access: "write" | "read" | "hidden";
}

/** A folder that shows its files as usual, while all changes to it are stored in `changesFolder`. */
export interface Overlay {
  path: string;
  changesFolder: string;
}

/** What one process tree may do with files. Whatever no rule covers is read-only. */
export interface Policy {
  /** The rule with the longest path applies, and of those the last. */
  rules: PathRule[];
  overlays: Overlay[];
  tempFolder: string;
  /** Commands and settings of the user's. What they name in the system's temp folders stays readable. */
  usersTexts: string[];
}

interface Wrapped {
  sandbox: SandboxCommand;
  env: Env;
  /** The policy's rules, with those that this kind of sandbox adds. */
  rules: PathRule[];
}

/** Why a sandbox cannot start. */
export interface Unavailable {
  detail: string;
  remedy: string;
}

/** The interface to an operating system's sandbox. */
export interface Sandbox {
  name: string;
  /** Finds the program on `env`'s PATH, and tries it. */
  probe(env: Env): Promise<{ program: string } | Unavailable>;
  /** Tries an overlay, which depends on the program's version, the kernel and both file systems. */
  canOverlay(program: string, overlay: Overlay): Promise<boolean>;
  wrap(program: string, policy: Policy, env: Env): Wrapped;
  /** Matches the start of the output when the sandbox itself failed, and so never ran the command. */
  ownError: RegExp;
}
