import { chmodSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { build } from "esbuild";
import { bundleAdapter } from "./bundling/adapter.js";
import { bundleDashboard } from "./bundling/dashboard.js";
import { lazyBuiltins, shakeZod } from "./bundling/plugins.js";
import { fail } from "./commands.js";
import { filesIn, root } from "./workspace.js";

const dist = path.join(root, "dist");

const programs = {
  detritus: "apps/detritus/src/main.ts",
  candyland: "apps/candyland/src/main.ts",
  "mcp-server": "apps/detritus/src/knowledge/mcp-server.ts",
  "parser-worker": "packages/knowledge/src/code/parser-worker.ts",
  "sandbox-ssh": "apps/candyland/src/sandbox/ssh/client.ts",
  relay: "packages/replay/src/relay/main.ts",
  "scripted-agent": "packages/replay/src/scripted-agent/main.ts",
};

const assets = {
  dashboard: await bundleDashboard(),
  migrations: "apps/candyland/migrations",
  doctrine: "packages/knowledge/doctrine",
};

const grammars = [
  "web-tree-sitter/web-tree-sitter.wasm",
  "tree-sitter-typescript/tree-sitter-tsx.wasm",
  ...["typescript", "javascript", "go", "python", "rust"].map((name) => `tree-sitter-${name}/tree-sitter-${name}.wasm`),
];

// Bundled CommonJS dependencies call `require`, which an ES module lacks.
const banner = `#!/usr/bin/env node
import { createRequire as createBundleRequire } from "node:module";
const require = createBundleRequire(import.meta.url);`;

/**
 * Each program is one file, so one that is running never misses a chunk after a rebuild.
 * A module behind `import()` is still evaluated only when it is asked for.
 */
async function bundlePrograms() {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: programs,
    outdir: dist,
    write: false,
    bundle: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 400,
    external: ["better-sqlite3", "koffi", "bufferutil", "utf-8-validate"],
    banner: { js: banner },
    plugins: [shakeZod, lazyBuiltins],
  }).catch(() => fail("the programs do not bundle"));
  return outputFiles.map((output) => ({ file: output.path, contents: inAscii(output.text), mode: 0o755 }));
}

/**
 * V8 keeps a program's source in memory, at two bytes a character unless all are ASCII. esbuild escapes the others
 * everywhere but in regular expressions and comments.
 * @param {string} source
 */
function inAscii(source) {
  const escaped = (/** @type {string} */ unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return Buffer.from(source.replace(/[\u0080-\uffff]/g, escaped));
}

function readAssets() {
  return Object.entries(assets).flatMap(([name, source]) => {
    const folder = path.join(root, source);
    return filesIn(folder).map((file) => ({
      file: path.join(dist, name, path.relative(folder, file)),
      contents: readFileSync(file),
      mode: 0o644,
    }));
  });
}

function readGrammars() {
  return grammars.map((file) => ({
    file: path.join(dist, "grammars", path.basename(file)),
    contents: readFileSync(path.join(root, "packages/knowledge/node_modules", file)),
    mode: 0o644,
  }));
}

/**
 * Replaces each file atomically, so that a program that starts meanwhile, or a second build, never reads half of one.
 * @param {{ file: string, contents: Uint8Array, mode: number }[]} outputs
 */
function writeDist(outputs) {
  for (const { file, contents, mode } of outputs) {
    const draft = `${file}.${process.pid}.draft`;
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(draft, contents);
    chmodSync(draft, mode);
    renameSync(draft, file);
  }
  const current = new Set(outputs.map(({ file }) => file));
  const stale = filesIn(dist).filter((file) => !current.has(file) && !file.endsWith(".draft"));
  for (const file of stale) rmSync(file, { force: true });
}

const adapter = await bundleAdapter(path.join(dist, "temporal"));
writeDist([...(await bundlePrograms()), ...adapter, ...readAssets(), ...readGrammars()]);
