import { readFileSync } from "node:fs";
import path from "node:path";
import { build } from "esbuild";
import { fail } from "../commands.js";
import { root } from "../workspace.js";
import { shakeZod } from "./plugins.js";

const source = path.join(root, "packages/temporal");
const isSdk = (/** @type {string} */ name) => name.startsWith("@temporalio/");

/**
 * Builds the Temporal adapter without its SDK, which need not be installed, and a manifest that names the SDK.
 * @param {string} outdir
 */
export async function bundleAdapter(outdir) {
  const { name, dependencies } = JSON.parse(readFileSync(path.join(source, "package.json"), "utf8"));
  const sdk = Object.fromEntries(Object.entries(dependencies).filter(([name]) => isSdk(name)));
  const files = {
    "package.json": `${JSON.stringify({ name, private: true, dependencies: sdk }, null, 2)}\n`,
    "workflow.js": await bundle("workflow.ts", { format: "esm" }),
    // The SDK is not above dist/, where Node would look, so whoever loads the adapter passes a `require` that finds it.
    "adapter.cjs": await bundle("index.ts", {
      format: "cjs",
      minifyWhitespace: true,
      lineLimit: 400,
      banner: { js: "module.exports = (require) => { const module = {};" },
      footer: { js: "return module.exports; };" },
    }),
  };
  return Object.entries(files).map(([name, text]) => ({
    file: path.join(outdir, name),
    contents: Buffer.from(text),
    mode: 0o644,
  }));
}

/** @param {string} entry @param {import("esbuild").BuildOptions} options */
async function bundle(entry, options) {
  const { outputFiles = [] } = await build({
    absWorkingDir: root,
    entryPoints: [path.join(source, "src", entry)],
    write: false,
    bundle: true,
    platform: "node",
    target: "node20.19",
    external: ["@temporalio/*"],
    // Only the tests install this package's dependencies. The sidecar has the same ones, but for the SDK.
    nodePaths: [path.join(root, "apps/candyland/node_modules")],
    plugins: [shakeZod],
    ...options,
  }).catch(() => fail("the Temporal adapter does not bundle"));
  return outputFiles.map(({ text }) => text).join("");
}
