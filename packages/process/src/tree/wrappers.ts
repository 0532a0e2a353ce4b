import { spawnSync } from "node:child_process";
import type { Exit } from "../launch.ts";
import { findProgram, systemEnv } from "../program.ts";

/** Linux process settings that Node cannot apply. A util-linux tool applies each one, and then executes the program. */
export interface Wrappers {
  /**
   * Also stores the tag as the soft limit on file locks. Linux does not enforce that limit, but children inherit it and
   * `/proc` shows it. So it still identifies a daemon that has cleared its environment or overwritten it with a title.
   */
  tagAsLimit?: boolean;
  /** Makes the kernel send TERM to the child when this process dies, even by KILL. */
  endWithParent?: boolean;
}

/** The arguments to put before a command. A wrapper that this system lacks is left out. */
export function wrapperArgs({ tagAsLimit, endWithParent }: Wrappers, tag: string): string[] {
  if (process.platform !== "linux") return [];
  return [
    ...(tagAsLimit ? wrapper("prlimit", [`--locks=${tag}:`]) : []),
    ...(endWithParent ? wrapper("setpriv", ["--pdeathsig", "TERM"]) : []),
  ];
}

/** Whether a wrapper could not execute the program, as with a script whose interpreter is missing. */
export function wrapperFailed({ code }: Exit, stderr: string): boolean {
  return (code === 126 || code === 127) && /^(prlimit|setpriv): /.test(stderr);
}

const workingTools = new Map<string, string | undefined>();

function wrapper(name: string, options: string[]): string[] {
  if (!workingTools.has(name)) workingTools.set(name, findWorkingTool(name, options));
  const file = workingTools.get(name);
  return file ? [file, ...options, "--"] : [];
}

/** BusyBox and old releases have tools with these names that lack these options, so each tool is tested once. */
function findWorkingTool(name: string, options: string[]): string | undefined {
  const file = findProgram(name, systemEnv());
  if (!file) return undefined;
  const probe = spawnSync(file, [...options, "--", "/bin/sh", "-c", ":"], { env: {}, stdio: "ignore", timeout: 5000 });
  return probe.status === 0 ? file : undefined;
}
