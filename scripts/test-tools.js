import { existsSync } from "node:fs";
import path from "node:path";
import { fail, runCommand, works } from "./commands.js";
import { root } from "./workspace.js";

/** Where conda-forge's builds go when the system's package manager cannot be used. */
const localPrefix = path.join(root, ".tools");

/**
 * @typedef {object} Tool
 * @property {string} name
 * @property {string[]} programs Any one of them will do.
 * @property {string[]} [probe] The arguments with which it must succeed, if not `--version`.
 * @property {Record<string, string>} [packages] Its packages for each installer that does not call it `name`.
 */

export const chromiumPrograms = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
];

/** @type {Tool[]} */
const tools = [
  { name: "gh", programs: ["gh"], packages: { apk: "github-cli", pacman: "github-cli" } },
  { name: "glab", programs: ["glab"] },
  { name: "temporalio-cli", programs: ["temporal"], packages: { brew: "temporal" } },
  { name: "openssl", programs: ["openssl"], probe: ["version"] },
  { name: "git-lfs", programs: ["git-lfs"] },
  { name: "python3", programs: ["python3"], packages: { pacman: "python", micromamba: "python", conda: "python" } },
  ...(process.platform === "linux" ? [{ name: "bubblewrap", programs: ["bwrap"] }] : []),
];

const mavenPlugins = ["libmaven-resources-plugin-java", "libmaven-compiler-plugin-java", "libsurefire-java", "junit4"];

/** @type {Tool} Debian has Maven's plugins as packages. Elsewhere Maven downloads them. */
const debianMaven = {
  name: "maven's plugins",
  programs: ["dpkg"],
  probe: ["--status", ...mavenPlugins],
  packages: { "apt-get": mavenPlugins.join(" ") },
};

/** @type {Tool} */
const iproute = {
  name: "iproute2",
  programs: ["ip", "/usr/sbin/ip", "/sbin/ip"],
  probe: ["-V"],
  packages: { dnf: "iproute" },
};

/** @type {Tool[]} What only the slower tests need: a browser, and the tools that must work in the sandbox. */
const furtherTools = [
  { name: "chromium", programs: chromiumPrograms },
  ...(process.platform === "linux" ? [iproute] : []),
  { name: "python3-venv", programs: ["python3"], probe: ["-c", "import ensurepip"] },
  { name: "cargo", programs: ["cargo"], packages: { pacman: "rust", brew: "rust", micromamba: "rust", conda: "rust" } },
  { name: "go", programs: ["go"], probe: ["version"], packages: { "apt-get": "golang-go", dnf: "golang" } },
  { name: "maven", programs: ["mvn"] },
  { name: "default-jdk-headless", programs: ["javac"], packages: { micromamba: "openjdk", conda: "openjdk" } },
  ...(existsSync("/etc/debian_version") ? [debianMaven] : []),
];

/** @param {string[]} command */
const asRoot = (command) => (process.getuid?.() === 0 ? command : ["sudo", "--non-interactive", ...command]);

/** @param {string} program @param {string} name */
function fromCondaForge(program, name) {
  const verb = existsSync(path.join(localPrefix, "conda-meta")) ? "install" : "create";
  const channel = ["--override-channels", "-c", "conda-forge"];
  return runCommand([program, verb, "--yes", "--prefix", localPrefix, ...channel, name]);
}

/** @type {Record<string, (name: string) => boolean>} */
const installers = {
  "apt-get": (name) => {
    const aptGet = asRoot(["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=300"]);
    // One unreachable source fails the update, though the others may hold the package.
    runCommand([...aptGet, "update"]);
    return runCommand([...aptGet, "install", "--yes", "--no-install-recommends", ...name.split(" ")]);
  },
  dnf: (name) => runCommand(asRoot(["dnf", "install", "--assumeyes", name])),
  pacman: (name) => runCommand(asRoot(["pacman", "--sync", "--needed", "--noconfirm", name])),
  apk: (name) => runCommand(asRoot(["apk", "add", name])),
  brew: (name) => runCommand(["brew", "install", name]),
  micromamba: (name) => fromCondaForge("micromamba", name),
  conda: (name) => fromCondaForge("conda", name),
};

/** @param {Tool} tool */
const isPresent = ({ programs, probe = ["--version"] }) => programs.some((program) => works([program, ...probe]));

/** @param {Tool} tool */
function install(tool) {
  console.error(`The tests need ${tool.name}, which is missing. Installing it.`);
  return Object.entries(installers).some(
    ([program, installer]) =>
      works([program, "--version"]) && installer(tool.packages?.[program] ?? tool.name) && isPresent(tool),
  );
}

/**
 * Puts every program that the tests run on this process's PATH.
 * @param {{ forAllTests: boolean }} needs
 */
export function provideTestTools({ forAllTests }) {
  // Otherwise trying glab may contact gitlab.com.
  Object.assign(process.env, { GLAB_CHECK_UPDATE: "false", GLAB_SEND_TELEMETRY: "false" });
  process.env.PATH = [process.env.PATH, path.join(localPrefix, "bin")].join(path.delimiter);
  const needed = forAllTests ? [...tools, ...furtherTools] : tools;
  const missing = needed.filter((tool) => !isPresent(tool) && !install(tool)).map(({ name }) => name);
  if (missing.length > 0) {
    fail(`could not install ${missing.join(", ")}. Install that with your package manager, then run npm test again.`);
  }
}
