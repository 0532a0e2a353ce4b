import { posix } from "node:path";
import { z } from "zod";
import { foldersWith, type Root } from "../clone/root.ts";
import { recipesCalledBy, scriptsCalledBy } from "../test-changes/called-scripts.ts";
import { parseArguments } from "../test-changes/shell-commands.ts";
import type { PlainCommand } from "./plain-commands.ts";
import type { Step } from "./steps.ts";

const SCRIPT_RUNNER = /^(npm|pnpm|yarn|bun|turbo|lerna|run-s|run-p|npm-run-all)$/;
/** A package manager's own commands, whose operands name no script. */
const BUILT_IN = /^(install|i|ci|add|remove|up|update|exec|dlx|x|publish|pack|version|deploy|link)$/;

const ComposerJson = z.object({ scripts: z.record(z.string(), z.union([z.string(), z.array(z.string())])) });

async function composerScript(name: string, folder: string, root: Root): Promise<Step[]> {
  try {
    const { scripts } = ComposerJson.parse(JSON.parse((await root.read(posix.join(folder, "composer.json"))) ?? ""));
    const lines = [scripts[name] ?? []].flat();
    return lines.map((line) => ({ folder, script: line.replace(/^@(?!php )/, "composer ") }));
  } catch {
    return [];
  }
}

async function makeRecipes(args: string[], from: string, root: Root): Promise<Step[]> {
  const steps: Step[] = [];
  const recipes = await recipesCalledBy(args, from, root);
  for (const { makefile, folder, lines } of recipes) {
    const text = (await root.read(makefile)) ?? "";
    const mayFail = (line: string) => line !== "" && text.includes(`-${line}`);
    steps.push(...lines.map((line) => ({ folder, script: mayFail(line) ? `${line} || true` : line })));
  }
  // A goal with no recipe here may have one in an included file.
  return parseArguments(args).operands.every((goal) => recipes.some((recipe) => recipe.goal === goal)) ? steps : [];
}

/** The scripts or recipes of the repo that a command runs. There are none if it is any other kind of command. */
export async function stepsCalledBy({ folder, command }: PlainCommand, root: Root): Promise<Step[]> {
  const words = command.replace(/["']/g, "").split(/\s+/);
  const [program = "", ...args] = words;
  if (program === "make") return makeRecipes(args, folder, root);
  if (program === "composer")
    return composerScript(args.find((arg) => !/^(run|run-script)$/.test(arg)) ?? "", folder, root);
  if (!SCRIPT_RUNNER.test(program) || args.some((arg) => BUILT_IN.test(arg))) return [];

  const packages = [...foldersWith("package.json", await root.paths())];
  const { scripts } = await scriptsCalledBy(words, folder, root, packages);
  if (scripts.length > 0) return scripts.map(({ folder, body }) => ({ folder, script: body }));
  // Yarn and pnpm run an installed program when no script has its name.
  return /^(yarn|pnpm)$/.test(program) ? [{ folder, script: args.join(" ").replace(/^run /, "") }] : [];
}
