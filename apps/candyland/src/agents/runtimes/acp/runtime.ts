import { findProgram } from "@candyland/process";
import { configuredRate } from "../../../config/settings/settings.ts";
import { Refusal } from "../../../errors.ts";
import type { AgentRuntime } from "../../runtime.ts";
import { toolSources } from "./tool-sources.ts";

/** An agent from `runtimes` in config.json. Candyland knows only what the protocol tells it. */
export function acpRuntime(name: string, [program = "", ...args]: string[]): AgentRuntime {
  const install = `Install it, or correct runtimes.${name}.acp in config.json.`;
  return {
    name,
    toolSources,
    sandboxNeeds: () => ({}),
    accountOf: (_settings, env) => env.HOME ?? "",
    rateOf: (model, configured) => configuredRate(model ?? "default", configured),
    billingNotice: () => undefined,

    async launch(launch, observer, signal) {
      const { launchAgent } = await import("./launch.ts");
      return launchAgent({ program, args, install }, launch, observer, signal);
    },

    interactiveCommand() {
      throw new Refusal("wrong-status", `ACP has no way to open a conversation of ${name} in a terminal.`);
    },

    async diagnoseProgram(_settings, env) {
      const path = findProgram(program, env);
      if (!path) return { name, state: "error", detail: `${program} was not found`, remedy: install };
      return { name, state: "ok", detail: `at ${path}; its version is not checked` };
    },

    diagnoseLogin: async () => ({ name: `${name} login`, state: "ok", detail: "not checked until an agent starts" }),

    weaknesses: ({ sandbox }) => [
      `Tokens of ${name} are estimated from the text that it shows, which is less than it uses, so a cap can be passed. ` +
        "Their cost is unknown until it states one, so a dollar cap needs its model in `rates`.",
      `${name} runs with its own settings, plugins and MCP servers, and with project settings that an agent may have edited.`,
      sandbox === "on"
        ? `Publishing commands are denied only if ${name} asks for permission. A folder that you open for its login and ` +
          "conversations is open to every agent."
        : `With the sandbox off, read-only roles and denied commands hold only if ${name} asks for permission.`,
      `${name} may give up on a long check, and starts its job again after an interruption if it cannot load a session.`,
    ],
  };
}
