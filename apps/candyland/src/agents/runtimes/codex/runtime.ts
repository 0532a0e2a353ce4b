import type { Env } from "@candyland/process";
import { diagnoseVersion } from "../../../config/programs.ts";
import { configuredRate, type Settings } from "../../../config/settings/settings.ts";
import { Blocked, Refusal } from "../../../errors.ts";
import type { AgentRuntime } from "../../runtime.ts";
import { Conversation, storedConversations } from "./conversation.ts";
import { accountOf, diagnoseLogin } from "./login.ts";
import { sandboxNeeds } from "./private-home.ts";
import { toolSources } from "./tool-sources.ts";

const MINIMUM_VERSION = "0.177.3";
const INSTALL = "Install Codex (npm install -g @openai/codex), or set CANDYLAND_CODEX to its path.";

export const codexRuntime: AgentRuntime = {
  name: "codex",
  toolSources,
  conversations: storedConversations,

  sandboxNeeds(launch) {
    try {
      return sandboxNeeds(launch);
    } catch (error) {
      return asBlocked(error);
    }
  },

  async launch(launch, observer, signal) {
    const { launchCodex } = await import("./launch.ts");
    const command = { program: programOf(launch.settings, launch.env), install: INSTALL };
    return launchCodex(command, launch, observer, signal).catch(asBlocked);
  },

  interactiveCommand(conversation, settings, env) {
    const { sessionId } = Conversation.parse(conversation);
    if (!sessionId) throw new Refusal("no-conversation", "codex ended before it began this agent's conversation.");
    return {
      program: programOf(settings, env),
      // A fork leaves the agent's own conversation as it is. Without `--cd`, codex offers to work in the agent's worktree.
      args: ["fork", sessionId, "--cd", "."],
      env: { ...(env.CODEX_HOME && { CODEX_HOME: env.CODEX_HOME }) },
    };
  },

  diagnoseProgram: (settings, env) =>
    diagnoseVersion(
      { name: "codex", program: programOf(settings, env), minimum: MINIMUM_VERSION, remedy: INSTALL },
      env,
    ),

  diagnoseLogin: (settings, env) => diagnoseLogin(programOf(settings, env), env),

  accountOf: (_settings, env) => accountOf(env),
  providerVariables: () => ["CODEX_HOME"],

  // codex states no prices.
  rateOf: (model, configured) => (model === undefined ? undefined : configuredRate(model, configured)),

  weaknesses: () => [
    "Codex states what a reply used only when the reply is complete, so each agent can pass a cap by one reply, and a " +
      "reply that is cut off is not counted. With a provider that states no usage, a cap does not stop a running agent.",
  ],

  billingNotice: (env) =>
    env.CODEX_API_KEY
      ? "CODEX_API_KEY is set in this shell, so that key will be billed, not a subscription."
      : undefined,
};

const programOf = (settings: Settings, env: Env): string => env.CANDYLAND_CODEX || settings.codex;

/** The user's settings for codex can go wrong after the work has begun. */
function asBlocked(error: unknown): never {
  if (!(error instanceof Refusal)) throw error;
  throw new Blocked(error.code, `${error.message}\nCorrect that, then resume.`, { cause: error });
}
