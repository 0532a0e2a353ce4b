import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";

const TOOLCHAIN =
  /^(npm|npx|corepack|pnpm|yarn|bun|python|pip|uv|poetry|tox|pytest|go$|cargo|rust|mvn|gradle|java|ruby|bundle|rake|dotnet|php|composer|g?make|just)/;

/** Fills `folder` with links to the system's programs, but for the languages' toolchains. Scripted agents need Node. */
export function linkProgramsWithoutToolchains(folder) {
  const names = readdirSync("/usr/bin").filter((name) => !TOOLCHAIN.test(name) && name !== "node");
  for (const name of names) symlinkSync(join("/usr/bin", name), join(folder, name));
  symlinkSync(process.execPath, join(folder, "node"));
}
