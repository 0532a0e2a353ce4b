import { type Doc, isSlashCommand, lastSegment } from "@candyland/knowledge";
import { stringify } from "yaml";
import manifest from "../../../../package.json" with { type: "json" };

export interface SlashCommand {
  name: string;
  doc: Pick<Doc, "name" | "description" | "argumentHint">;
  /** The shell words that start this installation. Without them, `detritus` is taken to be on PATH. */
  invocation?: string;
}

export const slashCommands = (docs: Doc[], invocation?: string): SlashCommand[] =>
  docs.filter(isSlashCommand).map((doc) => ({ name: lastSegment(doc.name), doc, invocation }));

interface CommandFileStyle {
  frontMatter: Record<string, unknown>;
  /** How the host passes what was typed after the command. Most leave it in the user's message. */
  request?: string;
}

/** What a host installs for a command. It names the document and copies none of it, so it stays valid after an update. */
export function commandFile({ doc, invocation }: SlashCommand, { frontMatter, request }: CommandFileStyle): string {
  return [
    "---",
    stringify({ ...frontMatter, description: doc.description }, { lineWidth: 0 }).trimEnd(),
    "---",
    "",
    `Call \`kb_get\` on the \`detritus\` MCP server with the name \`${doc.name}\`, and follow that document.`,
    `If the tool is missing, run \`detritus kb get ${doc.name}\` instead.`,
    ...(invocation ? [`In a shell, always write \`detritus\` as \`${invocation}\`.`] : []),
    "",
    `The user's request: ${request ?? "what they wrote with this command."}`,
    "",
  ].join("\n");
}

/** The front matter of a skill that only the user starts: these commands spend money and open pull requests. */
export const skillFrontMatter = ({ name, doc }: SlashCommand) => ({
  name,
  "argument-hint": doc.argumentHint,
  "disable-model-invocation": true,
});

/** Texts by their paths. */
export type Files = Record<string, string>;

export const PLUGIN_MANIFEST = ".claude-plugin/plugin.json";

/** The Claude Code plugin. A command in it is `/detritus:name`, and also `/name` while nothing else has that name. */
export function pluginFiles(commands: SlashCommand[]): Files {
  const skills = commands.map((command) => {
    const frontMatter = { ...skillFrontMatter(command), "allowed-tools": "mcp__detritus__kb_get" };
    return [`skills/${command.name}/SKILL.md`, commandFile(command, { frontMatter, request: "$ARGUMENTS" })];
  });
  const about = { name: "detritus", description: manifest.description };
  return { [PLUGIN_MANIFEST]: `${JSON.stringify(about, null, 2)}\n`, ...Object.fromEntries(skills) };
}
