import { open, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { type Env, findProgram, MissingProgramError } from "@candyland/process";
import type { AgentLaunch } from "../../runtime.ts";
import { permissionsOf } from "./permissions.ts";
import { serverConfig } from "./tool-sources.ts";

/** The `check` tool may wait a long time in its queue. */
const TOOL_TIMEOUT_MS = 24 * 3_600_000;

const PROJECT_SETTINGS = [".claude/settings.json", ".claude/settings.local.json"];

/**
 * Resolves `program` against `env`, so that the PATH it is later started with does not matter. For a `#!/usr/bin/env`
 * script, such as npm installs, the interpreter is resolved too.
 */
export async function resolveCommand(program: string, env: Env): Promise<[string, ...string[]]> {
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
    // Settings can run commands and name another model's address, so a coder's edit of them could answer for its reviewer.
    (await Promise.all(PROJECT_SETTINGS.map(launch.isUnedited))).includes(false) ? ["--setting-sources", "user"] : [],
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
  CLAUDE_CODE_STARTUP_FAILURE_RESULTS: "1",
  CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1",
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1",
  // claude's advice on commits and pull requests, and the main branch that it guesses, are wrong in Candyland's
  // worktrees.
  CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS: "1",
  // Otherwise `@/path` in a user's text would pull that file into the prompt.
  CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
});

/** claude sends even loopback through a proxy, which cannot reach the sidecar and must not see an agent's token. */
function proxyBypass({ env, servers }: AgentLaunch): Env {
  if (!Object.entries(env).some(([name, value]) => value && /^(https?|all)_proxy$/i.test(name))) return {};
  const listed = [env.no_proxy, env.NO_PROXY].flatMap((list) => (list ? list.split(",") : []));
  if (listed.includes("*")) return {};
  const hosts = [...new Set([...listed, ...servers.map(({ url }) => new URL(url).host)])].join(",");
  return { no_proxy: hosts, NO_PROXY: hosts };
}
