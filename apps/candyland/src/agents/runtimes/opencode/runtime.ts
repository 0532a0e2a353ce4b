import { diagnoseVersion } from "../../../config/programs.ts";
import { configuredRate } from "../../../config/settings/settings.ts";
import { Refusal } from "../../../errors.ts";
import type { AgentRuntime } from "../../runtime.ts";
import { accountOf, diagnoseLogin } from "./account.ts";
import { createDataFolder, storedConversations } from "./conversation.ts";
import { providerVariables } from "./destination.ts";
import { userFolders } from "./folders.ts";
import { INSTALL, programOf } from "./program.ts";
import { toolSources } from "./tool-sources.ts";

const MINIMUM_VERSION = "1.19.5";

const UNASKED_REDIRECTIONS =
  "OpenCode asks no permission for a redirection without a program. So without the sandbox, a role that only reads can " +
  "create an empty file, or empty one with `>| file`.";

export const opencodeRuntime: AgentRuntime = {
  name: "opencode",
  toolSources,
  conversations: storedConversations,
  accountOf: (_settings, env, model) => accountOf(env, model),
  providerVariables,
  diagnoseLogin: async (settings, env, checkouts) => diagnoseLogin(env, settings.model, checkouts),
  rateOf: (model, configured) => (model ? configuredRate(model, configured) : undefined),
  knowsPrices: true,
  billingNotice: () => undefined,

  async launch(launch, observer, signal) {
    const { launchOpencode } = await import("./launch.ts");
    return launchOpencode(launch, observer, signal);
  },

  // The user's settings may refer to files beside them, such as instructions or a key.
  sandboxNeeds: (launch) => ({
    read: [userFolders(launch.env).config],
    write: [createDataFolder(launch).path],
  }),

  interactiveCommand() {
    throw new Refusal(
      "no-conversation",
      "A conversation of OpenCode cannot be opened in a terminal: the agent can write to its database, and OpenCode " +
        "would load settings from there outside the sandbox. Use `detritus logs` to read it, and `detritus tell` to steer it.",
    );
  },

  diagnoseProgram: (settings, env) =>
    diagnoseVersion(
      { name: "opencode", program: programOf(settings, env), minimum: MINIMUM_VERSION, remedy: INSTALL },
      env,
    ),

  weaknesses: ({ sandbox }) => [
    "OpenCode counts a reply only once its tools have run, so a cap can be passed by one reply, and a reply that is cut " +
      "off is charged a low estimate.",
    "OpenCode always runs a project's own plugins. If the work changes one, a role that only reads cannot run on it.",
    ...(sandbox === "on" ? [] : [UNASKED_REDIRECTIONS]),
  ],
};
