import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { root } from "../../scripts/workspace.js";

/** The exports of a source file, named from the project's root. Node 20 does not run TypeScript, so it is bundled. */
export async function importTypeScript(file) {
  const folder = mkdtempSync(join(tmpdir(), "bench-bundle-"));
  const outfile = join(folder, "bundle.cjs");
  try {
    await build({
      absWorkingDir: root,
      entryPoints: [file],
      outfile,
      bundle: true,
      platform: "node",
      logLevel: "error",
    });
    return createRequire(import.meta.url)(outfile);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
