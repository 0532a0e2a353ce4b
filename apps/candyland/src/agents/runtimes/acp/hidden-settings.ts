import { existsSync, realpathSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import type { Env } from "@candyland/process";
import { resolveOpenedPaths } from "../../../config/settings/repo-settings.ts";
import type { Settings } from "../../../config/settings/settings.ts";

/** Words that come before the agent's own name, as in `npx -y @google/gemini-cli` or `env A=b opencode acp`. */
const BEFORE_AGENT = /^(-.*|\w+=.*|env|sh|bash|node|npx|npm|pnpm|pnpx|yarn|bun|bunx|dlx|exec|x)(\.exe|\.cmd)?$/;

/** Where the agents whose folders the sandbox hides keep their provider, model and login. */
function settingsPaths(env: Env): Record<string, string[]> {
  const folder = (variable: string, usual: string) => env[variable] || join(env.HOME ?? "", usual);
  const xdgFolders = [
    folder("XDG_CONFIG_HOME", ".config"),
    folder("XDG_DATA_HOME", ".local/share"),
    folder("XDG_STATE_HOME", ".local/state"),
  ];
  return {
    claude: [folder("CLAUDE_CONFIG_DIR", ".claude"), join(env.HOME ?? "", ".claude.json")],
    codex: [folder("CODEX_HOME", ".codex")],
    gemini: [join(env.HOME ?? "", ".gemini")],
    opencode: xdgFolders.map((path) => join(path, "opencode")),
  };
}

/** The first word of the program's or package's name: `codex` for `npx @zed-industries/codex-acp`. */
function agentNameIn(command: string[]): string {
  const agent = command.find((word) => !BEFORE_AGENT.test(word) && !BEFORE_AGENT.test(basename(word)));
  return basename(agent ?? "").match(/^[a-z]+/)?.[0] ?? "";
}

/**
 * The fault of a command whose own settings the sandbox would hide, as far as its name shows. Such an agent does not
 * fail: it goes on with its default provider, which the user has not named.
 */
export function hiddenSettingsOf(command: string[], settings: Settings, env: Env) {
  if (settings.sandbox !== "on" || process.platform === "win32") return undefined;
  const { write, read } = resolveOpenedPaths({ write: settings.sandboxWrite, read: settings.sandboxRead }, "/", env);
  const opened = [...write, ...read].filter((path) => existsSync(path)).map((path) => realpathSync(path));
  const agent = agentNameIn(command);
  const paths = new Map(Object.entries(settingsPaths(env))).get(agent) ?? [];
  const hidden = paths.filter((path) => existsSync(path) && !opened.includes(realpathSync(path)));
  if (hidden.length === 0) return undefined;
  const opening = `CANDYLAND_SANDBOX_WRITE=${[...write, ...hidden].join(delimiter)}`;
  const builtIn = agent === "gemini" ? "" : ` The built-in runtime ${agent} needs none of that.`;
  return {
    detail: `the sandbox hides the settings of ${agent}, so it could send your code to its default provider`,
    remedy: `Set ${opening}, which lets every agent read and change them.${builtIn}`,
  };
}
