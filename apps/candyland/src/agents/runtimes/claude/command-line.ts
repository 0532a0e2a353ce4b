import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Env } from "@candyland/process";
import { withWorktreePaths } from "../../../config/environment/search-paths.ts";
import { shellQuoted } from "../../../text/strings.ts";
import type { AgentLaunch } from "../../runtime.ts";
import { proxyBypass } from "../shared/proxy-bypass.ts";
import { TOOL_TIMEOUT_MS } from "../shared/tools.ts";
import { permissionsOf } from "./permissions.ts";
import { serverConfig } from "./tool-sources.ts";

export const SHARED_SETTINGS = ".claude/settings.json";
export const PROJECT_SETTINGS = [SHARED_SETTINGS, ".claude/settings.local.json"];

/** Settings can run commands and name another model's address, so a coder's edit of them could answer for its reviewer. */
export const loadsProjectSettings = async ({ isUnedited }: AgentLaunch): Promise<boolean> =>
  !(await Promise.all(PROJECT_SETTINGS.map(isUnedited))).includes(false);

/**
 * claude runs this before each command. In the sandbox it cannot store a snapshot of its shell, so it starts a login
 * shell, whose profile would replace the worktree's PATH.
 */
const shellScriptOf = ({ scratch }: AgentLaunch) => join(scratch, "before-command.sh");

/**
 * Writes the launch's files and returns claude's arguments. The prompt goes by stdin, and tokens only by file. So does
 * whatever grows with the number of repos, since Windows allows a command line only 8,191 characters.
 */
export async function argumentsOf(launch: AgentLaunch, session: { id: string; resume: boolean }): Promise<string[]> {
  const systemPromptFile = join(launch.scratch, "role.md");
  const mcpFile = join(launch.scratch, "mcp.json");
  const settingsFile = join(launch.scratch, "settings.json");
  const servers = launch.servers.map(({ name, url, token }) => [
    name,
    { type: "http", url, headers: { Authorization: `Bearer ${token}` }, alwaysLoad: true, timeout: TOOL_TIMEOUT_MS },
  ]);
  const mcpServers = Object.fromEntries([...servers, ...serverConfig(launch.userServers).entries]);
  await writeFile(systemPromptFile, launch.systemPrompt);
  await writeFile(shellScriptOf(launch), `export PATH=${shellQuoted(withWorktreePaths(launch.env).PATH ?? "")}\n`);
  await writeFile(mcpFile, JSON.stringify({ mcpServers }), { mode: 0o600 });

  const { mode, tools, allowed, denied } = permissionsOf(launch);
  const permissions = { allow: allowed, deny: denied, additionalDirectories: launch.readable };
  await writeFile(settingsFile, JSON.stringify({ disableAllHooks: true, permissions }));
  return [
    ["-p", "--output-format", "stream-json", "--verbose", "--include-partial-messages"],
    [session.resume ? "--resume" : "--session-id", session.id],
    ["--append-system-prompt-file", systemPromptFile],
    ["--mcp-config", mcpFile, "--strict-mcp-config"],
    ["--settings", settingsFile, "--disable-slash-commands"],
    ["--tools", tools.join(","), "--permission-mode", mode],
    (await loadsProjectSettings(launch)) ? [] : ["--setting-sources", "user"],
    // claude also counts requests that its stream does not show, and stops itself even if the sidecar is gone.
    Number.isFinite(launch.budgetUsd) ? ["--max-budget-usd", budgetArgument(launch.budgetUsd)] : [],
    launch.model ? ["--model", launch.model] : [],
    ["--max-turns", String(launch.maxTurns)],
  ].flat();
}

/** Rounded up, so that claude never stops just short of the cap. */
const budgetArgument = (usd: number) => ((Math.floor(usd * 10_000) + 1) / 10_000).toFixed(4);

export const environmentOf = (launch: AgentLaunch): Env => ({
  CLAUDE_CODE_MAX_RETRIES: "3",
  ...launch.env,
  ...proxyBypass(launch),
  ...serverConfig(launch.userServers).variables,
  // As root, claude otherwise refuses to bypass its permissions.
  ...(launch.sandbox.isOn && { IS_SANDBOX: "1" }),
  // Its shell on Windows spells paths in another way.
  ...(process.platform !== "win32" && { CLAUDE_ENV_FILE: shellScriptOf(launch) }),
  CLAUDE_CODE_STARTUP_FAILURE_RESULTS: "1",
  CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1",
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1",
  // claude's advice on commits and pull requests, and the main branch that it guesses, are wrong in Candyland's
  // worktrees.
  CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS: "1",
  // Otherwise `@/path` in a user's text would pull that file into the prompt.
  CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
});
