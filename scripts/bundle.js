import { chmodSync, cpSync, rmSync } from "node:fs";
import { build } from "esbuild";

const programs = {
  detritus: "apps/detritus/src/main.ts",
  candyland: "apps/candyland/src/main.ts",
  "scripted-agent": "packages/replay/src/scripted-agent/main.ts",
};

// Bundled CommonJS dependencies call `require`, which an ES module lacks.
const banner = `#!/usr/bin/env node
import { createRequire as createBundleRequire } from "node:module";
const require = createBundleRequire(import.meta.url);`;

rmSync("dist", { recursive: true, force: true });

// One build a program, so that none loads another's code. Chunks sit beside the programs and find assets as they do.
await Promise.all(
  Object.entries(programs).map(async ([name, entry]) => {
    await build({
      entryPoints: { [name]: entry },
      outdir: "dist",
      chunkNames: `${name}-[name]-[hash]`,
      bundle: true,
      splitting: true,
      format: "esm",
      platform: "node",
      target: "node20.19",
      minifyWhitespace: true,
      minifySyntax: true,
      lineLimit: 400,
      external: ["better-sqlite3", "koffi", "bufferutil", "utf-8-validate"],
      banner: { js: banner },
    });
    chmodSync(`dist/${name}.js`, 0o755);
  }),
);

cpSync("apps/candyland/migrations", "dist/migrations", { recursive: true });
cpSync("packages/knowledge/doctrine", "dist/doctrine", { recursive: true });
