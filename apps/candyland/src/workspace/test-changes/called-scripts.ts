import { posix } from "node:path";
import picomatch from "picomatch";
import { recipeFor } from "../checks/recipes.ts";
import { isTest } from "../checks/test-commands.ts";
import type { Root } from "../clone/root.ts";
import { scriptsIn } from "../discovery/ecosystems/node/package-json.ts";
import { parseArguments } from "./shell-commands.ts";

const ALL_PACKAGES = /^(-r|--recursive|-F|--filter|-w|-ws|--workspaces?|workspaces?|turbo|lerna)(=|$)/;

/** The package scripts that a package manager's command runs, with their hooks. A recursive one visits `packages`. */
export async function scriptsCalledBy(words: string[], from: string, root: Root, packages: string[]) {
  const [program = "", ...args] = words;
  const { operands, options } = parseArguments(args.filter((arg) => arg !== "-r"));
  const elsewhere = options.find(([name]) => /^(-C|--prefix|--dir|--cwd)$/.test(name))?.[1] ?? ".";
  const own = posix.join(from, elsewhere).replace(/\/$/, "");
  const isRecursive = words.some((word) => ALL_PACKAGES.test(word));
  const names = operands.filter((operand) => !/^(run|run-script|)$/.test(operand));
  const count = isRecursive || program.includes("run-") ? names.length : 1;
  const isCalled = picomatch(names.slice(0, count).map((name) => (name === "t" ? "test" : name)));

  const scripts: { folder: string; name: string; body: string }[] = [];
  for (const folder of isRecursive ? packages.filter((each) => each !== own) : [own]) {
    const bodies = await scriptsIn(root, folder);
    for (const [name, body] of [...bodies].filter(([each]) => isCalled(each))) {
      const hooks = [`pre${name}`, `post${name}`].map((hook) => ({ folder, name: hook, body: bodies.get(hook) ?? "" }));
      scripts.push({ folder, name, body: [body, ...names.slice(count)].join(" ") }, ...hooks);
    }
  }
  // Yarn and pnpm run an installed program when no script has its name.
  const fallsBack = scripts.length === 0 && !isRecursive && /^(yarn|pnpm)$/.test(program) && isTest(words.join(" "));
  const installedProgram = fallsBack && names[0] ? args.slice(args.indexOf(names[0])) : undefined;
  return { scripts, isRecursive, installedProgram };
}

/** The recipes that `make` runs when it is given these arguments. */
export async function recipesCalledBy(args: string[], from: string, root: Root) {
  const { operands, options } = parseArguments(args);
  const { "-C": elsewhere = ".", "-f": given } = Object.fromEntries(options);
  const folder = posix.join(from, elsewhere);
  const paths = await root.paths();
  const names = given ? [given] : ["GNUmakefile", "makefile", "Makefile"];
  const makefile = names.map((name) => posix.join(folder, name)).find((path) => paths.includes(path));
  if (!makefile) return [];

  const text = withVariablesExpanded((await root.read(makefile)) ?? "");
  const named = operands.filter((operand) => !/=|^\d+$/.test(operand));
  const goals = named.length > 0 ? named : [...(text.match(/^\w[\w.-]*(?=\s*:(?!=))/m) ?? [])];
  return goals.flatMap((goal) => {
    const lines = recipeFor(goal, text);
    return lines ? [{ makefile, folder, goal, lines }] : [];
  });
}

function withVariablesExpanded(makefile: string): string {
  const assignments = [...makefile.matchAll(/^(\w+)[ \t]*[:?]?=[ \t]*(.*)/gm)];
  const values = new Map(assignments.map(([, name, value]) => [name, value])).set("MAKE", "make");
  return makefile.replace(/\$[({](\w+)[)}]/g, (reference, name) => values.get(name) ?? reference);
}
