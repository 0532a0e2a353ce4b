import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { parse } from "unbash";
import { isInside } from "../../../config/paths.ts";
import type { AgentLaunch } from "../../runtime.ts";
import type { ToolItem } from "./protocol.ts";

/**
 * With these codex asks before each command and each patch, and leaves the sandbox to us. A thread is not told its
 * folder as it starts, since codex would then trust that project, and load settings that an agent may have edited.
 */
export const THREAD_PERMISSIONS = {
  approvalPolicy: "untrusted",
  approvalsReviewer: "user",
  sandbox: "danger-full-access",
};

const SHELL = /(^|[\\/])(sh|bash|dash|ksh|zsh|pwsh|powershell|cmd)(\.exe)?$/i;
const SCRIPT_FLAG = /^(-l?c|-Command|\/c)$/i;

/** What the model wrote, without the shell that codex runs it with. */
export function scriptOf(command: string): string {
  const [statement, ...others] = parse(command).commands;
  const only = statement?.command;
  if (only?.type !== "Command" || others.length > 0 || !SHELL.test(only.name?.value ?? "")) return command;
  const [flag = "", script] = only.args.slice(-2).map((arg) => (arg.type === "Word" ? arg.value : arg.text));
  return (SCRIPT_FLAG.test(flag) && script) || command;
}

export const changedPaths = (item: ToolItem | undefined): string[] =>
  item?.type === "fileChange" ? item.changes.flatMap(({ path, kind }) => [path, kind.move_path ?? []].flat()) : [];

/** The sandbox guards files. Without it, a patch may change only the agent's own worktree. */
export function mayPatch(paths: string[], { access, sandbox, cwd }: AgentLaunch): boolean {
  if (access !== "edit") return false;
  const isOwn = (path: string) => isInside(withoutLinks(resolve(cwd, path)), withoutLinks(cwd));
  return sandbox.isOn || (paths.length > 0 && paths.every(isOwn));
}

/** The real path of a file that need not exist yet. */
function withoutLinks(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return dirname(path) === path ? path : join(withoutLinks(dirname(path)), basename(path));
}
