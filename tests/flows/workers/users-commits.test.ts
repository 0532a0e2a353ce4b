import { expect, test } from "vitest";
import { finds } from "../runs/scenario.ts";
import { writes } from "../steering/scenario.ts";
import { commitOn } from "../user-actions.ts";
import { worldWithWorker } from "./with-worker.ts";

test("the user's commits are delivered although the worker's own work comes to nothing", async () => {
  const scenario = [
    writes("build", "main.txt", { waitFor: "go" }),
    finds("It is not needed.", { when: { round: 1 } }),
    { job: "fix", steps: [{ bash: "rm main.txt" }] },
  ];
  const { world, machine } = await worldWithWorker({ scenario, github: true });
  const repo = await world.repo();
  const { id } = await world.launch({ remote: true });
  await machine.waitForAgent({ waitingFor: "go" });

  await world.sidecar.control(id, "checkout");
  await commitOn(repo, `takeover-${id}`, { "mine.txt": "mine\n" });
  machine.release("go");

  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({ status: "done" });
  const files = await repo.remote.files(repo.remote.pulls[0].head);
  expect(Object.keys(files).filter((name) => name.endsWith(".txt"))).toEqual(["mine.txt"]);
});
