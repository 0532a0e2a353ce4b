import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import path from "node:path";
import { build } from "esbuild";
import { root } from "./commands.js";

/**
 * Node 20 does not run TypeScript, so the generator is bundled first.
 * @returns {Promise<typeof import("../apps/detritus/src/hosts/generated.ts")>}
 */
async function loadGenerator() {
  const folder = mkdtempSync(path.join(tmpdir(), "detritus-generate-"));
  const outfile = path.join(folder, "generator.cjs");
  try {
    const entryPoints = ["apps/detritus/src/hosts/generated.ts"];
    await build({ absWorkingDir: root, entryPoints, outfile, bundle: true, platform: "node", logLevel: "error" });
    return createRequire(import.meta.url)(outfile);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

const files = (await loadGenerator()).generatedFiles(root);
rmSync(path.join(root, "plugin"), { recursive: true, force: true });
for (const [file, text] of Object.entries(files)) {
  mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
  writeFileSync(path.join(root, file), text);
}
console.log("Wrote plugin/ and the command table in README.md.");
