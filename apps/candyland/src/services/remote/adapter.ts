import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { ADAPTER_FOLDER, ADAPTER_INSTALL_COMMAND, type AdapterFiles, type QueueAdapter } from "@candyland/contracts";
import type { Home } from "../../config/home.ts";
import { Refusal } from "../../errors.ts";

/** The built adapter. It takes the `require` with which to load the SDK. */
type Bundle = (require: NodeJS.Require) => { createAdapter(files: AdapterFiles): QueueAdapter };

/** Loads this version's adapter with the SDK in the user's home, or else with that of the clone that it was built in. */
export async function loadAdapter(home: Home, assets: string): Promise<QueueAdapter> {
  const built = join(assets, ADAPTER_FOLDER);
  const places = [join(home.root, ADAPTER_FOLDER), join(assets, "..", "packages", "temporal")];
  const sdk = places.find((folder) => hasDependencies(folder, manifestIn(built).dependencies));
  if (!sdk) {
    const problem = places.some((folder) => existsSync(join(folder, "node_modules")))
      ? "The Temporal adapter that is installed does not fit this version"
      : "The Temporal adapter is not installed";
    throw new Refusal("no-adapter", `${problem}. Run: ${ADAPTER_INSTALL_COMMAND}`);
  }
  const require = createRequire(join(sdk, "package.json"));
  const bundle: Bundle = require(join(built, "adapter.cjs"));
  return bundle(require).createAdapter({ workflow: join(built, "workflow.js"), modules: join(sdk, "node_modules") });
}

/** The adapter names exact versions. */
function hasDependencies(folder: string, dependencies: Record<string, string> = {}): boolean {
  return Object.entries(dependencies).every(
    ([name, version]) => manifestIn(join(folder, "node_modules", name)).version === version,
  );
}

function manifestIn(folder: string): { version?: string; dependencies?: Record<string, string> } {
  const file = join(folder, "package.json");
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
}
