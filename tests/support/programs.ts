import { realpathSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const inRepo = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** The migrations, the doctrine and the dashboard, as the build lays them out. */
export const assets = inRepo("dist");

/** The program in OpenCode's package for this platform. Its install script would only link to it, so it is not run. */
function opencode(): string {
  const system = process.platform === "win32" ? "windows" : process.platform;
  const processor = process.arch === "x64" ? "x64-baseline" : process.arch;
  const launcher = realpathSync(inRepo("tests/node_modules/opencode-ai"));
  return join(launcher, "..", `opencode-${system}-${processor}`, "bin", "opencode");
}

export const programs = {
  detritus: inRepo("dist/detritus.js"),
  candyland: inRepo("dist/candyland.js"),
  relay: inRepo("dist/relay.js"),
  sandboxSsh: inRepo("dist/sandbox-ssh.js"),
  scriptedAgent: inRepo("dist/scripted-agent.js"),
  pnpm: inRepo("tests/node_modules/.bin/pnpm"),
  claude: inRepo("tests/node_modules/.bin/claude"),
  codex: inRepo("tests/node_modules/.bin/codex"),
  opencode: opencode(),
};
