export { awakeTimer } from "./awake-timer.ts";
export type { Env, Exit, Launch } from "./launch.ts";
export { superviseProcesses } from "./ledger.ts";
export { findProgram, MissingProgramError } from "./program.ts";
export { run } from "./run.ts";
export { runShell } from "./run-shell.ts";
export { start } from "./start.ts";
export { startDetached } from "./start-detached.ts";
