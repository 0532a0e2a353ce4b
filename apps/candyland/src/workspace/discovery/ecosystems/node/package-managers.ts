import type { Tree } from "../../tree.ts";
import type { Package } from "./package-json.ts";

export interface PackageManager {
  program: string;
  /** Runs a program that a package installed. */
  exec: string;
  lockfiles: string[];
  install: { locked: string; unlocked: string };
}

const npm: PackageManager = {
  program: "npm",
  exec: "npx --no-install",
  lockfiles: ["package-lock.json", "npm-shrinkwrap.json"],
  install: { locked: "npm ci", unlocked: "npm install --no-package-lock" },
};
const pnpm: PackageManager = {
  program: "pnpm",
  exec: "pnpm exec",
  lockfiles: ["pnpm-lock.yaml"],
  install: { locked: "pnpm install --frozen-lockfile", unlocked: "pnpm install --no-frozen-lockfile" },
};
const yarnClassic: PackageManager = {
  program: "yarn",
  exec: "yarn run",
  lockfiles: ["yarn.lock"],
  install: { locked: "yarn install --frozen-lockfile", unlocked: "yarn install --no-lockfile" },
};
const yarnBerry: PackageManager = {
  ...yarnClassic,
  install: { locked: "yarn install --immutable", unlocked: "yarn install --no-immutable" },
};
const bun: PackageManager = {
  program: "bun",
  exec: "bun x",
  lockfiles: ["bun.lock", "bun.lockb"],
  install: { locked: "bun install --frozen-lockfile", unlocked: "bun install --no-save" },
};

export const hasLockfile = (tree: Tree, { lockfiles }: PackageManager) => lockfiles.some((name) => tree.has(name));

/** The lockfile decides. If there are several or none, `packageManager` does. */
export function managerOf(tree: Tree, { packageManager }: Package): PackageManager {
  const isBerry = packageManager.startsWith("yarn@") ? !packageManager.startsWith("yarn@1.") : tree.has(".yarnrc.yml");
  const all = [pnpm, isBerry ? yarnBerry : yarnClassic, bun, npm];
  const locked = all.filter((manager) => hasLockfile(tree, manager));
  const named = (locked.length > 0 ? locked : all).find(({ program }) => packageManager.startsWith(`${program}@`));
  return named ?? locked[0] ?? (tree.has("pnpm-workspace.yaml") ? pnpm : npm);
}

export function installCommands(tree: Tree, manager: PackageManager, hasDependencies: boolean): string[] {
  if (hasLockfile(tree, manager)) return [manager.install.locked];
  return hasDependencies ? [manager.install.unlocked] : [];
}

/** `bun test` is bun's own runner, not the script. */
export const runScript = ({ program }: PackageManager, name: string): string =>
  name === "test" && program !== "bun" ? `${program} test` : `${program} run ${name}`;
