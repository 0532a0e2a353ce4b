import { readFileSync } from "node:fs";
import path from "node:path";
import { openLibrary } from "@candyland/knowledge";
import { type Files, pluginFiles } from "./plugin.ts";
import { type SlashCommand, slashCommands } from "./shim.ts";

const COMMAND_TABLE = /(<!-- commands -->).*(<!-- \/commands -->)/s;

/** The files of the repository at `root` that follow from its doctrine, as they should be. */
export function generatedFiles(root: string): Files {
  const commands = slashCommands(openLibrary([path.join(root, "packages/knowledge/doctrine")]).list());
  const plugin = Object.entries(pluginFiles(commands)).map(([file, text]) => [`plugin/${file}`, text]);
  const readme = readFileSync(path.join(root, "README.md"), "utf8").replaceAll("\r\n", "\n");
  return { ...Object.fromEntries(plugin), "README.md": withCommandTable(readme, commands) };
}

function withCommandTable(readme: string, commands: SlashCommand[]): string {
  if (!COMMAND_TABLE.test(readme)) throw new Error("README.md lacks <!-- commands --> and <!-- /commands -->.");
  const rows = commands.map(({ name, doc }) => {
    const usage = [`/${name}`, doc.argumentHint].filter(Boolean).join(" ");
    return [`\`${usage}\``, doc.description];
  });
  const table = markdownTable(["Command", "Does"], rows);
  return readme.replace(COMMAND_TABLE, (_, opening, closing) => [opening, table, closing].join("\n\n"));
}

/** Aligned as the formatter would align it, so that the two never undo each other. */
function markdownTable(head: string[], rows: string[][]): string {
  const body = rows.map((cells) => cells.map((cell) => cell.replaceAll("|", "\\|")));
  const widths = head.map((title, column) => Math.max(title.length, ...body.map((row) => row[column]?.length ?? 0)));
  const line = (cells: string[]) => `| ${cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | ")} |`;
  return [head, widths.map((width) => "-".repeat(width)), ...body].map(line).join("\n");
}
