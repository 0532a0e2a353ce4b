import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import path from "node:path";
import { fail } from "../commands.js";
import { filesIn, root } from "../workspace.js";

const builds = path.join(root, "node_modules", ".cache", "dashboard");

const inputs = {
  folders: ["apps/dashboard/src", "packages/contracts/src"],
  files: ["apps/dashboard/index.html", "pnpm-lock.yaml", "scripts/bundling/dashboard.js"],
};

/** Gives the folder of the built dashboard, from the root. Vite runs only when an input has changed. */
export async function bundleDashboard() {
  const folder = path.join(builds, hashOfInputs());
  if (!existsSync(folder)) await buildInto(folder);
  return path.relative(root, folder);
}

function hashOfInputs() {
  const files = [
    ...inputs.folders.flatMap((folder) => filesIn(path.join(root, folder))),
    ...inputs.files.map((file) => path.join(root, file)),
  ];
  const hash = createHash("sha256");
  for (const file of files.sort()) hash.update(file).update(readFileSync(file));
  return hash.digest("hex");
}

/** @param {string} folder */
async function buildInto(folder) {
  // Vite gives React's development build under any other value, such as a test runner's.
  process.env.NODE_ENV = "production";
  const { build } = await import("vite");
  const draft = `${folder}.${process.pid}.draft`;
  await build({
    root: path.join(root, "apps/dashboard"),
    configFile: false,
    logLevel: "error",
    // The content security policy allows no data URL.
    build: { outDir: draft, assetsInlineLimit: 0, reportCompressedSize: false },
  }).catch(({ message }) => fail(`the dashboard does not bundle: ${message}`));

  // A second build of the same inputs may have finished first.
  if (existsSync(folder)) rmSync(draft, { recursive: true });
  else renameSync(draft, folder);
  const outdated = readdirSync(builds).filter((name) => !name.startsWith(path.basename(folder)));
  for (const name of outdated) rmSync(path.join(builds, name), { recursive: true, force: true });
}
