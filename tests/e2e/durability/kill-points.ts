import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** `options` start the world's sidecar with `kill-switch.js` in it. `pointsMet` reads the points that it has met. */
export function setKillPoints(world, where: { always: string } | { share: number; seed: string }) {
  const file = join(world.folder, "points.jsonl");
  writeFileSync(file, "");
  // On the command line, since agents would inherit NODE_OPTIONS.
  const module = new URL(`./kill-switch.js?${new URLSearchParams({ pointsMet: file, ...where })}`, import.meta.url);
  const lines = () => readFileSync(file, "utf8").split("\n").filter(Boolean);
  return {
    options: { node: [process.execPath, "--import", module.href] },
    pointsMet: () => lines().map((line) => JSON.parse(line)),
  };
}
