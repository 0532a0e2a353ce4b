import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fail, runCommand } from "./commands.js";
import { root } from "./workspace.js";

const PNPM = "pnpm@10.34.10";
/** Leaves out the test tools and Temporal's SDK. */
const PRODUCT_ONLY = ["--filter", "!@candyland/tests", "--filter", "!@candyland/temporal"];
const stampFile = path.join(root, "node_modules", ".set-up");

/**
 * Installs the dependencies, unless they are as the last call left them, and bundles the programs into dist/.
 * @param {{ forTests: boolean }} purpose
 */
export function setUp({ forTests }) {
  checkNode();
  // Once the tests' packages are there they stay, so that starting and testing do not undo each other's install.
  install(forTests || existsSync(path.join(root, "tests", "node_modules")));
  bundle();
}

/** Bundles in a clone that will be packed and deleted. Nothing is compiled, and no test tool is fetched. */
export function setUpToPack() {
  checkNode();
  if (!pnpmInstall(["--prod", "--ignore-scripts", ...PRODUCT_ONLY])) {
    fail("the packages that the build needs could not be installed");
  }
  bundle();
}

function bundle() {
  if (!runCommand([process.execPath, "scripts/bundle.js"])) process.exit(1);
}

function checkNode() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19)) fail(`Node 20.19 or later is needed; this is ${process.version}`);
}

/** @param {boolean} everything */
function install(everything) {
  const binaries = `${process.platform}-${process.arch}-${process.versions.modules}`;
  const stamp = `${binaries} ${everything ? "everything" : "product"} ${hashOfManifests()}`;
  const earlier = existsSync(stampFile) ? readFileSync(stampFile, "utf8") : "";
  if (earlier === stamp) return;

  // pnpm would keep native modules that were built for another Node.
  if (earlier && !earlier.startsWith(`${binaries} `)) rmSync(path.dirname(stampFile), { recursive: true });

  console.error("Installing dependencies. If SQLite has to be compiled, the first time takes a few minutes.");
  const scope = everything ? [] : PRODUCT_ONLY;
  // With NODE_ENV=production, pnpm would leave out the test tools.
  if (!pnpmInstall(["--prod=false", ...scope])) {
    fail("the install failed, as shown above. If SQLite did not compile, it needs python3, make and a C++ compiler.");
  }
  writeFileSync(stampFile, stamp);
}

/** @param {string[]} flags */
function pnpmInstall(flags) {
  const settings = ["--config.confirm-modules-purge=false", "--config.update-notifier=false"];
  return runCommand(["npx", "--yes", PNPM, "install", "--frozen-lockfile", ...settings, ...flags]);
}

function hashOfManifests() {
  const members = ["apps", "packages"].flatMap((group) =>
    readdirSync(path.join(root, group)).map((name) => path.join(group, name)),
  );
  const manifests = [".", "tests", "scripts", ...members].map((folder) => path.join(folder, "package.json"));
  const files = ["pnpm-lock.yaml", "pnpm-workspace.yaml", ...manifests].map((file) => path.join(root, file));
  const hash = createHash("sha256");
  for (const file of files.filter(existsSync)) hash.update(readFileSync(file));
  return hash.digest("hex");
}
