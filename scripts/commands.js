import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/**
 * Runs a command in the workspace and tells whether it worked. All its output goes to stderr.
 * @param {string[]} command
 */
export function attempt([program = "", ...args]) {
  // On Windows, npx and the package managers are scripts that only a shell can start.
  const shell = process.platform === "win32" && program !== process.execPath;
  return spawnSync(program, args, { cwd: root, stdio: ["ignore", 2, 2], shell }).status === 0;
}

/**
 * Tells whether a command works, and shows none of its output.
 * @param {string[]} command
 */
export const works = ([program = "", ...args]) => spawnSync(program, args, { stdio: "ignore" }).status === 0;

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

/** @param {string} folder */
export function filesIn(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map((entry) => path.join(entry.parentPath, entry.name));
}
