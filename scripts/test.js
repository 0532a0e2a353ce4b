import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { fail } from "./commands.js";
import { setUp } from "./set-up.js";
import { provideTestTools } from "./test-tools.js";
import { root } from "./workspace.js";

/** @typedef {{ name: string, from: string, command: string[] }} Check */

const isFast = process.argv[2] === "--fast";
const vitestArgs = isFast ? ["--project=unit", "--project=flows", ...process.argv.slice(3)] : process.argv.slice(2);

/** @type {Check[]} */
const staticChecks = [
  { name: "lint", from: "@biomejs/biome", command: ["biome", "check", "--error-on-warnings"] },
  { name: "types", from: "typescript", command: ["tsc"] },
  { name: "the dashboard's types", from: "typescript", command: ["tsc", "--project", "apps/dashboard"] },
  ...(isFast ? [] : [{ name: "dead code", from: "knip", command: ["knip"] }]),
];

/** @param {Check} check */
function argumentsOf({ from, command: [program = "", ...args] }) {
  const folder = path.join(root, "node_modules", from);
  const { bin } = JSON.parse(readFileSync(path.join(folder, "package.json"), "utf8"));
  return [path.join(folder, bin[program]), ...args];
}

/**
 * These run side by side, so each one's output is held back until it ends.
 * @param {Check} check
 */
async function runStatic(check) {
  const child = spawn(process.execPath, argumentsOf(check), { cwd: root, stdio: ["ignore", "pipe", "pipe"] });
  const [[code], stdout, stderr] = await Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]);
  console.log(`== ${check.name}: ${code === 0 ? "passed" : "failed"}\n${stdout}${stderr}`.trimEnd());
  return code === 0 ? [] : [check.name];
}

async function runTests() {
  console.log("== tests");
  const check = { name: "tests", from: "vitest", command: ["vitest", "run", ...vitestArgs] };
  const [code] = await once(spawn(process.execPath, argumentsOf(check), { cwd: root, stdio: "inherit" }), "close");
  return code === 0 ? [] : [check.name];
}

setUp({ forTests: true });
provideTestTools({ forAllTests: !isFast });

// Every check runs even after one has failed, so that one run shows all there is to fix.
const failed = [...(await Promise.all(staticChecks.map(runStatic))).flat(), ...(await runTests())];
if (failed.length > 0) fail(`these checks failed: ${failed.join(", ")}`);
console.log("\nEvery check passed.");
