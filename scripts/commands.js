import { spawnSync } from "node:child_process";
import { root } from "./workspace.js";

/**
 * Runs a command in the workspace and tells whether it worked. All its output goes to stderr.
 * @param {string[]} command
 */
export function runCommand([program = "", ...args]) {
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
