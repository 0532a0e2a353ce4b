import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { type Env, findProgram } from "@candyland/process";
import { shellQuoted } from "../../../text/strings.ts";
import type { AgentLaunch } from "../../runtime.ts";
import { proxyBypass } from "../shared/proxy-bypass.ts";
import { serverKeyOf, TOOL_TIMEOUT_MS } from "../shared/tools.ts";
import { userFolders } from "./folders.ts";
import type { ServerAddress } from "./server.ts";
import { providerOf, type UserConfig, withHome } from "./user-config.ts";

const SWITCHES = {
  OPENCODE_PURE: "1",
  OPENCODE_DISABLE_PROJECT_CONFIG: "1",
  OPENCODE_DISABLE_CLAUDE_CODE_SKILLS: "1",
  OPENCODE_DISABLE_EXTERNAL_SKILLS: "1",
  OPENCODE_DISABLE_AUTOUPDATE: "1",
  OPENCODE_DISABLE_MODELS_FETCH: "1",
  OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
  // Otherwise Bun, on which OpenCode runs, drops a request that has had no answer for five minutes.
  BUN_CONFIG_HTTP_IDLE_TIMEOUT: "0",
};

/** These would bring in settings beside those that are chosen here, or share the conversation. */
const DROPPED = /^OPENCODE_(CONFIG|CONFIG_DIR|PERMISSION|AUTO_SHARE|EXPERIMENTAL|EXPERIMENTAL_(CODE|PLAN)_MODE)$/;

/** OpenCode gives a refusal no reason, and fails every other call that is waiting for permission with the same words. */
const ON_REFUSALS =
  'Where a result says that "the user rejected permission", no person did. Candyland refuses commands that push or ' +
  "write to a pull request or a forge's API, and one refusal also fails the other calls of that reply. Send those again " +
  "without it.";

const ONLY_READING =
  "It also refuses you every command that does more than read, as cat, grep, ls and git diff do, and any redirection to a file.";

const onlyReadsUnguarded = ({ access, sandbox }: AgentLaunch) => access !== "edit" && !sandbox.isOn;

interface Setup {
  config: UserConfig;
  model: string;
  dataHome: string;
  server: ServerAddress;
}

/**
 * Writes the launch's files and returns OpenCode's environment. OpenCode has no switch for the user's MCP servers, tools
 * and agents, so it gets the scratch folder in place of theirs, with only the settings that an agent should have.
 */
export async function prepareEnvironment(launch: AgentLaunch, setup: Setup): Promise<Env> {
  const { env, scratch, servers } = launch;
  const { dataHome, server } = setup;
  const own: Env = {
    ...SWITCHES,
    XDG_CONFIG_HOME: scratch,
    XDG_DATA_HOME: dataHome,
    // Otherwise it also loads ~/.opencode.
    OPENCODE_TEST_HOME: scratch,
    OPENCODE_DB: "opencode.db",
    OPENCODE_CONFIG_CONTENT: "",
    // The sandbox's own cache may be shared with other agents, and this list has each provider's address.
    OPENCODE_MODELS_PATH: env.OPENCODE_MODELS_PATH || join(userFolders(env).cache, "models.json"),
    OPENCODE_SERVER_USERNAME: server.username,
    OPENCODE_SERVER_PASSWORD: server.password,
  };
  const shell = await writeShell(launch, Object.keys(own));
  const roleFile = join(scratch, "role.md");
  const onRefusals = onlyReadsUnguarded(launch) ? `${ON_REFUSALS} ${ONLY_READING}` : ON_REFUSALS;
  await writeFile(roleFile, `${launch.systemPrompt}\n${onRefusals}`);
  await writeConfig(join(scratch, "opencode"), { ...configOf(launch, setup, roleFile), shell });

  // OpenCode's ACP side is itself a client of its server.
  const ownServer = { name: "opencode", url: `http://${server.host}:${server.port}`, token: "" };
  const kept = Object.entries(env).filter(([name]) => !DROPPED.test(name));
  return { ...Object.fromEntries(kept), ...proxyBypass({ env, servers: [...servers, ownServer] }), ...own };
}

function configOf(launch: AgentLaunch, { config, model }: Setup, roleFile: string) {
  const provider = providerOf(model);
  return {
    model,
    small_model: model,
    provider: { ...(config.provider[provider] && { [provider]: config.provider[provider] }) },
    enabled_providers: config.enabled_providers?.includes(provider) === false ? [] : [provider],
    disabled_providers: config.disabled_providers,
    compaction: config.compaction,
    instructions: [...instructionsOf(launch, config), roleFile],
    permission: permissionsOf(launch),
    agent: { title: { disable: true } },
    share: "disabled",
    snapshot: false,
    formatter: false,
    lsp: false,
    experimental: { mcp_timeout: TOOL_TIMEOUT_MS, continue_loop_on_deny: true },
  };
}

/** The files that OpenCode would have found itself: the user's, the project's, and those that settings name. */
function instructionsOf({ env, cwd }: AgentLaunch, { instructions }: UserConfig): string[] {
  const { config, home } = userFolders(env);
  const project = ["AGENTS.md", "CLAUDE.md"].map((file) => join(cwd, file)).find(existsSync);
  const named = instructions.map((entry) => (/^https?:/.test(entry) ? entry : resolve(cwd, withHome(entry, home))));
  return [join(config, "AGENTS.md"), project ?? [], named].flat();
}

/** The last rule that matches counts, and a tool that is denied is not offered. `ask` leaves a call to Candyland. */
function permissionsOf({ access, sandbox, readable, servers, userServers }: AgentLaunch) {
  const mcp = [...servers, ...userServers].map(({ name }) => [`${serverKeyOf(name)}_*`, "ask"]);
  // These tools are needed only where the shell may refuse a search.
  const searching = access === "edit" || sandbox.isOn ? "deny" : "allow";
  const editing = sandbox.isOn ? "allow" : { "*": "allow", "../*": "deny" };
  const onlyReadable = { "*": "deny", ...Object.fromEntries(readable.map((folder) => [join(folder, "*"), "allow"])) };
  return {
    "*": "deny",
    ...Object.fromEntries(mcp),
    read: "allow",
    glob: searching,
    grep: searching,
    bash: "ask",
    edit: access === "edit" ? editing : "deny",
    webfetch: access === "browse" ? "allow" : "deny",
    external_directory: sandbox.isOn || access === "edit" ? "allow" : onlyReadable,
    // These tell the model of a malformed call, and let it repeat a call, as when it waits for a message.
    invalid: "allow",
    doom_loop: "allow",
  };
}

async function writeConfig(folder: string, config: object): Promise<void> {
  // OpenCode installs its package for plugins in a folder of settings, unless that seems to have been done.
  await mkdir(join(folder, "node_modules"), { recursive: true });
  const lock = { packages: { "": { dependencies: { "@opencode-ai/plugin": "*" } } } };
  await writeFile(join(folder, "package-lock.json"), JSON.stringify(lock));
  // It fails if it cannot write this file.
  await writeFile(join(folder, ".gitignore"), "");
  await writeFile(join(folder, "opencode.json"), JSON.stringify(config), { mode: 0o600 });
}

/** A shell that gives the agent's commands the work's own values of `variables`. Git, gh and pnpm read some of them. */
async function writeShell(launch: AgentLaunch, variables: string[]): Promise<string | undefined> {
  const { env, scratch } = launch;
  if (process.platform === "win32") return undefined;
  const file = join(scratch, "bash");
  // The values of OpenCode's own variables may be secrets, and no command needs them.
  const restored = variables.filter((name) => !name.startsWith("OPENCODE_") && env[name] !== undefined);
  // OpenCode asks no permission for a redirection without a program, such as `> file`. With -C it cannot empty one.
  const flags = onlyReadsUnguarded(launch) ? "-C " : "";
  const lines = [
    "#!/bin/sh",
    `unset ${variables.join(" ")}`,
    ...restored.map((name) => `export ${name}=${shellQuoted(env[name] ?? "")}`),
    `exec ${shellQuoted(findProgram("bash", env) ?? "/bin/sh")} ${flags}"$@"`,
  ];
  await writeFile(file, `${lines.join("\n")}\n`, { mode: 0o700 });
  return file;
}
