import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { createWorld } from "../../support/in-process-world.ts";
import { programs } from "../../support/programs.ts";
import { task } from "../runs/scenario.ts";
import { serveRegistry, sh } from "./registry.ts";

export const json = (value) => `${JSON.stringify(value, null, 2)}\n`;

/** A world whose registry has no packages yet. */
export async function linkedWorld(env = {}) {
  const world = await createWorld({
    github: true,
    env: { CANDYLAND_PROOF: "report", ...env },
  });
  world.env.PATH = [world.env.PATH, dirname(programs.pnpm)].join(delimiter);
  world.env.RUSTUP_HOME = process.env.RUSTUP_HOME ?? join(homedir(), ".rustup");
  return { world, registry: await serveRegistry(world) };
}

/** A repo whose lockfile, if it has one, is made by the command `lock`. */
export async function repoWith(world, name, { files, settings = {}, lock }) {
  const ignored = "node_modules\n.venv\n__pycache__\ntarget\ndist\n.yarn\n.pnp.*\n";
  const repo = await world.repo({
    name,
    files: { ".candyland.json": json(settings), ".gitignore": ignored, ...files },
  });
  if (!lock) return repo;
  await repo.asUser(() => sh(world, `${lock} && git add -A && git commit -qm Lock`, repo.path));
  await repo.remote.git("fetch", "--quiet", repo.path, "main:main");
  return repo;
}

export const plansBoth = {
  job: "plan",
  report: {
    summary: "The library, then the app.",
    tasks: [task("lib", { repo: "tiny", files: ["**"] }), task("app", { repo: "app", files: ["**"], deps: ["lib"] })],
  },
};

export const builds = (id, files, ...steps) => ({
  job: "build",
  when: { task: id },
  steps: [{ write: files }, ...steps],
});

/** The coder of a campaign's child, who writes `<key>.txt` as well as these files. */
export const childBuilds = (key, files = {}) => ({
  job: "build",
  when: { instruction: `Write ${key}.txt` },
  steps: [{ write: { ...files, [`${key}.txt`]: `${key}\n` } }],
});

/** The files that a repo's first pull request changes. */
export async function changedBy({ remote }) {
  const names = await remote.git("diff", "--name-only", `main...${remote.pulls[0].head}`);
  return names.split("\n").filter(Boolean);
}

export const tipOf = async ({ remote }) => (await remote.branches())[remote.pulls[0].head];

const libManifest = (version, dependencies?) =>
  json({
    name: "tiny",
    version,
    main: "dist/index.js",
    files: ["dist"],
    scripts: { build: "mkdir -p dist && cp index.js dist" },
    dependencies,
  });

export const appManifest = (tiny, more = {}) =>
  json({ name: "app", version: "1.0.0", scripts: { test: "node app.test.js" }, dependencies: { tiny }, ...more });

export const appTest = (value) => `require("node:assert").equal(require("./app.js").answer(), ${value});\n`;

/** The library must be built, and its tip has a dependency that its release lacks. */
export const node = {
  released: { tiny: "exports.one = () => 1;\n", extra: "exports.unit = 1;\n" },
  lib: { "package.json": libManifest("1.0.0"), "index.js": "exports.one = () => 1;\n" },
  libChange: {
    "package.json": libManifest("1.1.0", { extra: "1.0.0" }),
    "index.js": 'exports.one = () => 1;\nexports.two = () => 1 + require("extra").unit;\n',
  },
  app: {
    "package.json": appManifest("^1.0.0"),
    "app.js": 'function answer() {\n  return require("tiny").one();\n}\nmodule.exports = { answer };\n',
    "app.test.js": appTest(1),
  },
  appChange: {
    "package.json": appManifest("^1.1.0"),
    "app.js": 'function answer() {\n  return require("tiny").two();\n}\nmodule.exports = { answer };\n',
    "app.test.js": appTest(2),
  },
};

export const LIB_SETTINGS = { verify: "node index.js" };

/** The two npm projects, with the library's release in the registry. */
export async function nodeRepos({
  env = {},
  app: own = {},
  lock = "npm install --package-lock-only",
  settings = {},
} = {}) {
  const { world, registry } = await linkedWorld(env);
  for (const [name, code] of Object.entries(node.released)) await registry.npm(name, code);
  const app = await repoWith(world, "app", { files: { ...node.app, ...own }, lock, settings });
  const lib = await repoWith(world, "tiny", { files: node.lib, settings: LIB_SETTINGS });
  return { world, app, lib };
}
