import manifest from "../../../../package.json" with { type: "json" };
import { type SlashCommand, shim, skillFrontMatter } from "./shim.ts";

/** Texts by their paths. */
export type Files = Record<string, string>;

export const PLUGIN_MANIFEST = ".claude-plugin/plugin.json";

/** The Claude Code plugin. A command in it is `/detritus:name`, and also `/name` while nothing else has that name. */
export function pluginFiles(commands: SlashCommand[]): Files {
  const skills = commands.map((command) => {
    const frontMatter = { ...skillFrontMatter(command), "allowed-tools": "mcp__detritus__kb_get" };
    return [`skills/${command.name}/SKILL.md`, shim(command, { frontMatter, request: "$ARGUMENTS" })];
  });
  const about = { name: "detritus", description: manifest.description };
  return { [PLUGIN_MANIFEST]: `${JSON.stringify(about, null, 2)}\n`, ...Object.fromEntries(skills) };
}
