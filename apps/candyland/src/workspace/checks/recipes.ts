import type { Root } from "../clone/root.ts";

export const MAKEFILE = /^(GNUm|m|M)akefile$/;
export const JUSTFILE = /^\.?[jJ]ustfile$/;

/** The text of the root's Makefile or justfile. */
export async function taskFileOf(root: Root, name: RegExp): Promise<string | undefined> {
  const file = root.files.find((each) => name.test(each));
  return file && root.read(file);
}

/** The commands of a just recipe, with `just <name>` for each dependency. Undefined if there is none, or it needs arguments. */
export function justRecipeFor(name: string, justfile: string): string[] | undefined {
  const recipes = justfile.replaceAll("\r", "").matchAll(/^@?([\w-]+)([^:\n]*):(?!=)(.*)((?:\n(?:[ \t].*|(?=\n)))*)/gm);
  const [, , parameters = "", dependencies = "", body] = [...recipes].find(([, own]) => own === name) ?? [];
  const required = parameters.replace(/\*\$?[\w-]+(=\S+)?|\S+=("[^"]*"|'[^']*'|\S+)/g, "").trim();
  if (body === undefined || required !== "") return undefined;
  const called = dependencies.replace(/#.*|"[^"]*"|'[^']*'/g, "").match(/[\w-]+/g) ?? [];
  const lines = body.split("\n").map((line) => line.replace(/^[\s@-]+/, ""));
  return [...called.map((each) => `just ${each}`), ...lines.filter((line) => /^[^#]/.test(line))];
}

/** The commands that a Makefile runs for a target, with `make <name>` for each prerequisite. Undefined if none. */
export function recipeFor(target: string, makefile: string): string[] | undefined {
  const rules = makefile
    .replaceAll("\r", "")
    .replaceAll("\\\n", " ")
    .matchAll(
      /^([^\s:=#][^:=#\n]*):(?!:?=):?([^;#\n]*)(?:;(.*)|#.*)?((?:\n(?:[\t#].*| *(?:if|else|endif).*|(?=\n)))*)/gm,
    );
  const own = [...rules].filter(([, targets = ""]) => targets.split(/\s+/).includes(target));
  if (own.length === 0) return undefined;
  return own.flatMap(([, , prerequisites = "", inline = "", recipe = ""]) => [
    ...(prerequisites.match(/[^\s|]+/g) ?? []).map((name) => `make ${name}`),
    ...[inline, ...recipe.split("\n").filter((line) => /^\t(?![\s@]*#)/.test(line))].map((line) =>
      line.replace(/^[\s@+-]+/, ""),
    ),
  ]);
}
