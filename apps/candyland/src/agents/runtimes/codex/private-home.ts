import { copyFileSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Env } from "@candyland/process";
import { stringify } from "smol-toml";
import { badSetting } from "../../../config/settings/settings-file.ts";
import type { Needs } from "../../../sandbox/worktree-sandbox.ts";
import type { AgentLaunch } from "../../runtime.ts";
import { conversationOf, sessionsFolderOf } from "./conversation.ts";
import { storedLogin } from "./login.ts";
import { configFileOf, providerOf, readUserConfig, type UserConfig, userHomeOf } from "./user-config.ts";

/**
 * The user's settings that choose the provider and the model, or what the model and its commands are shown. The others,
 * such as MCP servers, hooks, plugins and trusted projects, do not reach an agent.
 */
const KEPT_SETTINGS = [
  /^(model|profile|forced_|project_doc_)/,
  /_base_url$/,
  /^(oss_provider|service_tier|compact_prompt|web_search|shell_environment_policy)$/,
];

const SETTINGS_THAT_NAME_FILES = ["model_catalog_json", "model_instructions_file"];

const INSTRUCTION_FILES = ["AGENTS.md", "AGENTS.override.md"];

const DISABLED_FEATURES = [
  // These run the user's or a vendor's code, or reach other services.
  ...["apps", "plugins", "hooks", "tool_suggest", "skill_mcp_dependency_install", "workspace_dependencies"],
  ...["browser_use", "computer_use", "image_generation"],
  // These spend tokens outside the turn, or on a model that the user did not name.
  ...["memories", "goals", "multi_agent_v2", "guardian_approval", "model_catalog_lookup", "model_catalog_in_context"],
  // What is typed into a terminal would not be judged as a command.
  "unified_exec_tty",
  // A snapshot runs the user's shell profile, which would replace the worktree's PATH.
  "shell_snapshot",
  // These would hide an outage, or a server that cannot start, or look like a stall.
  ...["unbounded_connection_retries", "mcp_lazy_stdio_startup", "sleep_tool"],
];

const OWN_SETTINGS = {
  cli_auth_credentials_store: "file",
  allow_login_shell: false,
  check_for_update_on_startup: false,
  // The first request waits for each of the user's servers, until that server's own time-out.
  mcp_optional_startup_grace_ms: 0,
  // By default codex cuts the middle out of a long brief or check result. A command's output has a limit of its own.
  tool_output_token_limit: 125_000,
  analytics: { enabled: false },
  feedback: { enabled: false },
  agents: { enabled: false },
  // They would say that there is no sandbox, and that commands wait for the user, so the model would hold off on tests.
  include_permissions_instructions: false,
  skills: { include_instructions: false, bundled: { enabled: false } },
  tools: { experimental_request_user_input: { enabled: false } },
  features: Object.fromEntries(DISABLED_FEATURES.map((name) => [name, false])),
};

export const privateHomeOf = (scratch: string): string => join(scratch, "codex");

/**
 * codex writes to its home as it runs, and the user's holds what their own codex would run. So each process gets a home
 * of its own, which is removed with it. Only the conversation is kept, through a link.
 */
export function createPrivateHome(launch: AgentLaunch, config: UserConfig): void {
  const { env, access } = launch;
  const [home, userHome] = [privateHomeOf(launch.scratch), userHomeOf(env)];
  const sessions = sessionsFolderOf(env, conversationOf(launch));
  for (const folder of [home, sessions]) mkdirSync(folder, { recursive: true, mode: 0o700 });
  symlinkSync(sessions, join(home, "sessions"), "junction");

  const copied = storedLogin(env, config)?.kind === "other" ? [...INSTRUCTION_FILES, "auth.json"] : INSTRUCTION_FILES;
  for (const name of copied) if (existsSync(join(userHome, name))) copyFileSync(join(userHome, name), join(home, name));

  const kept = Object.entries(config).filter(([key]) => KEPT_SETTINGS.some((pattern) => pattern.test(key)));
  const settings = {
    ...Object.fromEntries(kept),
    ...withCopiedFiles(config, env, home),
    ...OWN_SETTINGS,
    ...(access !== "browse" && { web_search: "disabled" }),
    sqlite_home: home,
  };
  writeFileSync(join(home, "config.toml"), stringify(settings), { mode: 0o600 });
}

/** Copies the files that settings name, which the sandbox may hide, and returns those settings with the copies' paths. */
function withCopiedFiles(config: UserConfig, env: Env, home: string): Record<string, string> {
  const copies: Record<string, string> = {};
  for (const key of SETTINGS_THAT_NAME_FILES) {
    const path = config[key];
    if (typeof path !== "string") continue;
    const file = path.startsWith("~/") ? join(env.HOME ?? "", path.slice(1)) : resolve(userHomeOf(env), path);
    if (!existsSync(file)) throw badSetting(configFileOf(env), `${key} names ${file}, which does not exist`);
    copies[key] = join(home, key);
    copyFileSync(file, copies[key]);
  }
  return copies;
}

/** Of the user's codex folder an agent sees only its own conversation, and the program if it is installed there. */
export function sandboxNeeds(launch: Pick<AgentLaunch, "env" | "cwd" | "scratch" | "conversation">): Needs {
  const { env } = launch;
  const write = [privateHomeOf(launch.scratch), sessionsFolderOf(env, conversationOf(launch))];
  for (const folder of write) mkdirSync(folder, { recursive: true, mode: 0o700 });
  const program = ["bin", "packages"].map((name) => join(userHomeOf(env), name));
  return { write, read: [...program, ...cloudLogin(env)] };
}

function cloudLogin(env: Env): string[] {
  if (!providerOf(readUserConfig(env)).name.startsWith("amazon-bedrock")) return [];
  const named = [env.AWS_SHARED_CREDENTIALS_FILE, env.AWS_WEB_IDENTITY_TOKEN_FILE].flatMap((path) => path ?? []);
  return [join(env.HOME ?? "", ".aws"), ...named];
}
