import { readFile } from "node:fs/promises";

/**
 * esbuild keeps all of zod, every translation included, for `import { z }`, and only what is used for `import * as z`.
 * @type {import("esbuild").Plugin}
 */
export const shakeZod = {
  name: "shake-zod",
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      const source = await readFile(path, "utf8");
      return { loader: "ts", contents: source.replace(/^import \{ z \} from "zod";/m, 'import * as z from "zod";') };
    });
  },
};

/**
 * Importing one of Node's modules loads it at start-up, with all its lazy parts. Requiring it loads it on first use.
 * @type {import("esbuild").Plugin}
 */
export const lazyBuiltins = {
  name: "lazy-builtins",
  setup(bundler) {
    bundler.onResolve({ filter: /^node:/ }, ({ path, kind }) =>
      kind === "import-statement" ? { path, namespace: "builtin", sideEffects: false } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => ({
      contents: `module.exports = require(${JSON.stringify(path)});`,
    }));
  },
};
