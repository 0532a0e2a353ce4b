import { spawnSync } from "node:child_process";
import type { Exit } from "../launch.ts";
import { findProgram, systemEnv } from "../program.ts";

/** Linux settings that Node cannot make itself. Each is made by a util-linux tool that then becomes the program. */
export interface Wrappers {
  /**
   * Also carry the tag as the soft limit on file locks. Linux does not enforce that limit, but hands it down and shows
   * it in `/proc`, so it still marks a daemon that has cleared its environment or overwritten it with a title.
   */
  indelibleTag?: boolean;
  /** Have the kernel send TERM to the child when this process dies, even by KILL. */
  endWithParent?: boolean;
}

/** What to put before a command. A wrapper that this system lacks is left out. */
export function wrapperWords({ indelibleTag, endWithParent }: Wrappers, tag: string): string[] {
  if (process.platform !== "linux") return [];
  return [
    ...(indelibleTag ? wrapper("prlimit", [`--locks=${tag}:`]) : []),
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

/** BusyBox and old releases have tools of these names without these options, so each is tried once. */
function findWorkingTool(name: string, options: string[]): string | undefined {
  const file = findProgram(name, systemEnv());
  if (!file) return undefined;
  const trial = spawnSync(file, [...options, "--", "/bin/sh", "-c", ":"], { env: {}, stdio: "ignore", timeout: 5000 });
  return trial.status === 0 ? file : undefined;
}
