import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import type { ClientName } from "./client.ts";

/** The clients that the tests installed in the clone at `root`. If they have not, those on the PATH. */
export function clientPrograms(root: string): Record<ClientName, string> {
  const modules = join(root, "tests", "node_modules");
  const launcher = join(modules, "opencode-ai");
  if (!existsSync(launcher)) return { claude: "claude", codex: "codex", opencode: "opencode" };
  const system = process.platform === "win32" ? "windows" : process.platform;
  const processor = process.arch === "x64" ? "x64-baseline" : process.arch;
  return {
    claude: join(modules, ".bin", "claude"),
    codex: join(modules, ".bin", "codex"),
    // OpenCode's install script would only link to this, so it is not run.
    opencode: join(realpathSync(launcher), "..", `opencode-${system}-${processor}`, "bin", "opencode"),
  };
}
