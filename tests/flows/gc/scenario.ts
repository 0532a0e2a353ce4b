import { randomBytes } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { git } from "@candyland/replay";

export const EVERYTHING = { transcripts: "0s", savedRefs: "0s" };

/** Text that does not compress below half of `bytes`. */
export const noise = (bytes: number) => randomBytes(bytes / 2).toString("hex");

export function cloneOf(world) {
  const folder = join(world.env.CANDYLAND_HOME, "repos");
  const path = join(folder, readdirSync(folder)[0]);
  const inClone = (...args) => git(path, world.env, ...args);
  return {
    path,
    git: inClone,
    refs: async () => (await inClone("for-each-ref", "--format=%(refname)")).split("\n"),
    has: (object: string) =>
      inClone("cat-file", "-e", object).then(
        () => true,
        () => false,
      ),
  };
}

/** A run that is stopped once its coder waits for the signal `never`, with its edits saved. */
export async function stoppedRun(world, prompt = "Draft") {
  const { id } = await world.launch({ prompt, noPlan: true });
  await world.waitForAgent({ waitingFor: "never" });
  await world.sidecar.control(id, "stop");
  await world.sidecar.post("/api/gc", { dryRun: true });
  return world.sidecar.record(id);
}
