import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { awakeTimer, type Env, run } from "@candyland/process";
import { diagnoseVersion } from "../../../config/programs.ts";
import type { Settings } from "../../../config/settings/settings.ts";
import type { AgentExit, AgentLaunch, AgentObserver, AgentRuntime } from "../../runtime.ts";
import { paced, type RunningProgram, runProgram } from "../shared/program.ts";
import { pathsById } from "../shared/stored-conversations.ts";
import { argumentsOf, environmentOf, loadsProjectSettings, PROJECT_SETTINGS } from "./command-line.ts";
import { redirectionOf } from "./destination.ts";
import { classify } from "./exit.ts";
import { accountOf, diagnoseLogin, PROVIDER_VARIABLES } from "./login.ts";
import { Conversation, Meter, newConversation } from "./meter.ts";
import { rateOf } from "./rates.ts";
import { sandboxNeeds, userFolderOf } from "./sandbox-needs.ts";
import { StreamReader } from "./stream-reader.ts";
import { toolSources } from "./tool-sources.ts";

const MINIMUM_VERSION = "2.1.157";
const INSTALL = "Install Claude Code (npm install -g @anthropic-ai/claude-code), or set CANDYLAND_CLAUDE to its path.";
/** A process that has printed its result has nothing left to do. */
const AFTER_RESULT_MS = 2000;

/** With these, and `/clear` as its prompt, claude starts and exits without calling the model. */
const WITHOUT_MODEL = [
  "-p",
  "--no-session-persistence",
  "--strict-mcp-config",
  "--settings",
  '{"disableAllHooks":true}',
];
const RENEWAL_TIMEOUT_MS = 60_000;
const NO_TOKEN = /API key|not logged in/i;

export const claudeRuntime: AgentRuntime = {
  name: "claude",
  launch,
  rateOf,
  toolSources,

  sandboxNeeds: ({ env, cwd, conversation }) =>
    sandboxNeeds(env, cwd, Conversation.safeParse(conversation).data?.sessionId),

  // Beside `<id>.jsonl` there may be a folder `<id>`, with long tool results and the conversations of subagents.
  conversations: {
    folderOf: (env) => join(userFolderOf(env), "projects"),
    list: (folder) => pathsById(folder, 2, (name) => name.match(/^([\da-f-]{36})(\.jsonl)?$/)?.[1]),
    idOf: (conversation) => Conversation.safeParse(conversation).data?.sessionId,
  },

  // claude finds a conversation by its id from any folder. A fork leaves the agent's own as it is.
  interactiveCommand: (conversation, settings, env) => ({
    program: programOf(settings, env),
    args: ["--resume", Conversation.parse(conversation).sessionId, "--fork-session"],
    env: { ...(env.CLAUDE_CONFIG_DIR && { CLAUDE_CONFIG_DIR: env.CLAUDE_CONFIG_DIR }) },
  }),

  diagnoseProgram: (settings, env) =>
    diagnoseVersion(
      { name: "claude", program: programOf(settings, env), minimum: MINIMUM_VERSION, remedy: INSTALL },
      env,
    ),

  diagnoseLogin: (settings, env, checkouts = []) => diagnoseLogin(programOf(settings, env), env, checkouts),

  accountOf: (_settings, env) => accountOf(env),
  providerVariables: () => PROVIDER_VARIABLES,

  weaknesses: () => [],

  billingNotice: (env) =>
    env.ANTHROPIC_API_KEY
      ? "ANTHROPIC_API_KEY is set in this shell, so that key will be billed, not a subscription."
      : undefined,
};

function programOf(settings: Settings, env: Env): string {
  return env.CANDYLAND_CLAUDE || settings.claude;
}

/**
 * In the sandbox claude cannot store a new token, and so does not renew a subscription's when it expires. Outside it
 * does that as it starts, and the conversation then goes on.
 */
async function launch(launch: AgentLaunch, observer: AgentObserver, signal: AbortSignal): Promise<AgentExit> {
  // The worktree may be at another commit than the checkout that the launch looked at.
  const redirection = (await loadsProjectSettings(launch)) && redirectionOf(launch.env, launch.cwd, PROJECT_SETTINGS);
  if (redirection)
    return { cause: "cannot-start", detail: `${redirection.detail}.`, remedy: `${redirection.remedy} Then resume.` };

  let { conversation } = launch;
  const remembering = {
    ...observer,
    conversation(latest: unknown) {
      conversation = latest;
      observer.conversation(latest);
    },
  };
  const exit = await runProcess(launch, remembering, signal);
  if (exit.cause !== "login" || !launch.sandbox.isOn || signal.aborted || NO_TOKEN.test(exit.detail)) return exit;
  const { settings, outsideEnv: env, scratch: cwd } = launch;
  await run(programOf(settings, env), WITHOUT_MODEL, {
    cwd,
    env,
    input: "/clear",
    timeoutMs: RENEWAL_TIMEOUT_MS,
    leftovers: "end",
  });
  return runProcess({ ...launch, conversation }, observer, signal);
}

async function runProcess(launch: AgentLaunch, observer: AgentObserver, signal: AbortSignal) {
  const resume = launch.conversation !== null;
  const conversation = resume ? Conversation.parse(launch.conversation) : newConversation(randomUUID());
  observer.conversation(conversation);
  const servers = launch.servers.map(({ name }) => name);
  const userServers = launch.userServers.map(({ name }) => name);
  const reader = new StreamReader(observer, new Meter(conversation, launch.settings.rates), servers, userServers);
  const args = await argumentsOf(launch, { id: conversation.sessionId, resume });
  const program = programOf(launch.settings, launch.env);
  const command = { program, args, env: environmentOf(launch), input: launch.prompt, install: INSTALL };
  const exit = await runProgram(launch, command, signal, (child) => readToEnd(child, reader, observer));
  return classify(reader.state, exit, Date.now());
}

/** Reads all of stdout. Ends the process early if it has lost its tools or printed its result. */
async function readToEnd(child: RunningProgram, reader: StreamReader, observer: AgentObserver) {
  let lingering: ReturnType<typeof awakeTimer> | undefined;
  try {
    for await (const bytes of paced(child.stdout)) {
      observer.alive();
      reader.lines.write(bytes);
      if (reader.state.failedServers.length + reader.state.absentServers.length > 0) child.end();
      if (reader.state.result) lingering ??= awakeTimer(AFTER_RESULT_MS, child.end);
    }
    reader.lines.end();
  } finally {
    lingering?.cancel();
  }
}
