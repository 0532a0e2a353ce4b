import type { Doc } from "@candyland/knowledge";
import { stringify } from "yaml";

export interface SlashCommand {
  name: string;
  doc: Pick<Doc, "name" | "description" | "argumentHint">;
  /** The shell words that start this installation. Without them, `detritus` is taken to be on PATH. */
  invocation?: string;
}

/** Each document under `flows/` is a command, named by its last segment. */
export const slashCommands = (docs: Doc[], invocation?: string): SlashCommand[] =>
  docs
    .filter(({ name }) => name.startsWith("flows/"))
    .map((doc) => ({ name: doc.name.slice(doc.name.lastIndexOf("/") + 1), doc, invocation }));

interface ShimStyle {
  frontMatter: Record<string, unknown>;
  /** How the host hands over what was typed after the command. Most leave it in the user's message. */
  request?: string;
}

/** What a host installs for a command. It names the document and copies none of it, so it outlasts an update. */
export function shim({ doc, invocation }: SlashCommand, { frontMatter, request }: ShimStyle): string {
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
