import { findProgram } from "@candyland/process";
import { configuredRate } from "../../../config/settings/settings.ts";
import { Refusal } from "../../../errors.ts";
import type { AgentRuntime } from "../../runtime.ts";
import { hiddenSettingsOf } from "./hidden-settings.ts";
import { toolSources } from "./tool-sources.ts";

/** ACP does not say what an agent reads, so these are the variables of the well-known ones. */
const PROVIDER_VARIABLES = [
  ...["ANTHROPIC_BASE_URL", "OPENAI_BASE_URL", "GOOGLE_GEMINI_BASE_URL"],
  ...["CLAUDE_CONFIG_DIR", "CODEX_HOME", "OPENCODE_CONFIG", "OPENCODE_CONFIG_DIR", "OPENCODE_CONFIG_CONTENT"],
];

/** An agent from `runtimes` in config.json. Candyland knows only what the protocol tells it. */
export function acpRuntime(name: string, command: string[]): AgentRuntime {
  const [program = "", ...args] = command;
  const install = `Install it, or correct runtimes.${name}.acp in config.json.`;
  return {
    name,
    toolSources,
    sandboxNeeds: () => ({}),
    accountOf: (_settings, env) => env.HOME ?? "",
    providerVariables: () => PROVIDER_VARIABLES,
    rateOf: (model, configured) => configuredRate(model ?? "default", configured),
    billingNotice: () => undefined,

    async launch(launch, observer, signal) {
      // The folders may have been made, or closed again by a resume, since the work was launched.
      const hidden = launch.sandbox.isOn && hiddenSettingsOf(command, launch.settings, launch.env);
      if (hidden)
        return { cause: "cannot-start", detail: `${hidden.detail}.`, remedy: `${hidden.remedy} Then resume.` };
      const { launchAgent } = await import("./launch.ts");
      return launchAgent({ program, args, install }, launch, observer, signal);
    },

    interactiveCommand() {
      throw new Refusal("no-conversation", `ACP has no way to open a conversation of ${name} in a terminal.`);
    },

    async diagnoseProgram(_settings, env) {
      const path = findProgram(program, env);
      if (!path) return { name, state: "error", detail: `${program} was not found`, remedy: install };
      return { name, state: "ok", detail: `at ${path}; its version is not checked` };
    },

    async diagnoseLogin(settings, env) {
      const hidden = hiddenSettingsOf(command, settings, env);
      if (hidden) return { name: `${name} login`, state: "error", ...hidden };
      return { name: `${name} login`, state: "ok", detail: "not checked until an agent starts" };
    },

    weaknesses: ({ sandbox }) => weaknessesOf(name, sandbox === "on" && process.platform !== "win32"),
  };
}

function weaknessesOf(name: string, isSandboxed: boolean): string[] {
  const inSandbox = [
    `Publishing commands are denied only if ${name} asks for permission to run them.`,
    `The sandbox may hide the login and settings of ${name}, which then uses its default provider. Open its folders ` +
      "with CANDYLAND_SANDBOX_WRITE. Every agent can then read and change them.",
  ];
  return [
    `Tokens of ${name} are estimated from the text that it shows, which is far less than it uses, so a cap can be ` +
      "passed. Their cost is unknown until it states one, so a dollar cap needs its model in `rates`.",
    `${name} runs with its own plugins, MCP servers and web access, and with project settings that an agent may have edited.`,
    ...(isSandboxed ? inSandbox : [`Read-only roles and denied commands hold only if ${name} asks for permission.`]),
    `${name} may give up on a long check. If it cannot load a session, it starts its job again after an interruption.`,
  ];
}
