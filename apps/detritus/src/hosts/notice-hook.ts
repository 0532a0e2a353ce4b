import path from "node:path";
import { invocation } from "./installation.ts";
import type { Files } from "./plugin.ts";
import type { Site } from "./site.ts";

const HOOKS_FILE = "hooks/hooks.json";
const TIMEOUT_SECONDS = 10;

/** Only Claude Code takes a plugin, and so a hook. */
export const takesHook = ({ host }: Site): boolean => host.commands.kind === "plugin";

export const hasHook = ({ host, receipt }: Site): boolean =>
  path.join(host.commands.folder, HOOKS_FILE) in receipt.files;

/** The hook that shows notices before a prompt. It is part of the plugin, so the user's settings are not touched. */
export function hookFiles(): Files {
  const hook = { type: "command", command: `${invocation} notices --hook`, timeout: TIMEOUT_SECONDS };
  return { [HOOKS_FILE]: `${JSON.stringify({ hooks: { UserPromptSubmit: [{ hooks: [hook] }] } }, null, 2)}\n` };
}
