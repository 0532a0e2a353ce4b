import { badSetting } from "../../config/settings/settings-file.ts";
import type { Runtimes } from "../runtime.ts";
import { acpRuntime } from "./acp/runtime.ts";
import { claudeRuntime } from "./claude/runtime.ts";
import { codexRuntime } from "./codex/runtime.ts";
import { opencodeRuntime } from "./opencode/runtime.ts";

const builtIn = [claudeRuntime, codexRuntime, opencodeRuntime];

export const runtimes: Runtimes = (settings) => {
  const configured = Object.entries(settings.runtimes).map(([name, { acp }]) => acpRuntime(name, acp));
  const taken = configured.find(({ name }) => builtIn.some((runtime) => runtime.name === name));
  if (taken) throw badSetting(`runtimes.${taken.name} in config.json`, "that name is built in, so choose another");
  return [...builtIn, ...configured];
};
