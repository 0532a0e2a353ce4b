import { storeFileOf, withStore } from "../support/store-file.ts";

/** Gives the record once the work has ended or needs a person again. After `retry`, that is the new work's. */
export async function controlAndWait(world, id, control, input = {}) {
  const record = await world.sidecar.control(id, control, input);
  return world.sidecar.waitUntilEndedOrHeld(record.id);
}

/** Restarts the sidecar as if an older version had begun all the work in its store. */
export async function upgrade(world) {
  await world.sidecar.stop();
  withStore(storeFileOf(world), (sqlite) => sqlite.exec("update work set flow_version = flow_version - 1"));
  await world.sidecar.start();
}

/** Commits on a branch of the checkout, and goes back to main. */
export async function commitOn(repo, branch, files) {
  await repo.git("switch", "--quiet", branch);
  await repo.commit(files);
  await repo.git("switch", "--quiet", "main");
}
