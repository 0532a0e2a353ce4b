import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import manifest from "../../package.json" with { type: "json" };
import { assets } from "./programs.ts";

/** A copy of this build in the world's folder, whose sidecar has another version number. Gives its programs. */
export function copyAsVersion(world, version: string) {
  const folder = join(world.folder, version);
  cpSync(assets, join(folder, "dist"), { recursive: true });
  for (const name of ["node_modules", "packages"]) symlinkSync(join(assets, "..", name), join(folder, name));
  writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  const candyland = join(folder, "dist", "candyland.js");
  writeFileSync(candyland, readFileSync(candyland, "utf8").replaceAll(`"${manifest.version}"`, `"${version}"`));
  return { candyland, detritus: join(folder, "dist", "detritus.js") };
}
