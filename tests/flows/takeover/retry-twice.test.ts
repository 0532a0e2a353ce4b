import { describe, expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import * as campaigns from "../campaigns/scenario.ts";
import { breaks, buildsItsFile, decides, plans, task } from "../runs/scenario.ts";
import { controlAndWait } from "../user-actions.ts";

const WRITES_HALF = { job: "build", steps: [{ write: { "half.txt": "half\n" } }, { waitFor: "never" }] };

async function retryAndStop(world, first, scenario) {
  world.setScenario([...scenario, WRITES_HALF]);
  const { id } = await world.sidecar.control(first.id, "retry");
  await world.waitForAgent({ waitingFor: "never" });
  await world.sidecar.control(id, "stop");
  return id;
}

/** The first pull request is squashed into the base, where its file now has this text. */
async function squash(remote, text) {
  await remote.commit({ "a.txt": text });
  Object.assign(remote.pulls[0], { state: "closed", merged: true });
}

describe.concurrent("a second retry, after the first pull request has been merged,", () => {
  test("of a run in several repos delivers only the rest", async (context) => {
    const [a, b] = [task("a", { repo: "api" }), task("b", { repo: "api" })];
    const scenario = [plans(a, b), breaks("b"), buildsItsFile, { job: "repair" }, decides("drop")];
    const world = await createWorld({ github: true, scenario }, context);
    const { remote } = await world.repo({ name: "api" });
    await world.repo({ name: "web" });
    const id = await retryAndStop(world, await world.run(), [plans(b)]);
    await squash(remote, "changed since\n");
    world.setScenario([plans(b), buildsItsFile]);

    expect(await controlAndWait(world, id, "retry")).toMatchObject({ status: "done" });

    const files = await remote.files(remote.pulls[1].head);
    expect(files).toMatchObject({ "a.txt": "changed since\n", "b.txt": "b\n", "half.txt": "half\n" });
    expect(remote.pulls[1].body).not.toContain("Write a");
  });

  async function campaignRetriedTwice(context, changeBase) {
    const { briefs, builds, child, cites, commitment, decomposes, judges, missed, satisfied } = campaigns;
    const partial = (id) => ({ commitmentId: id, verdict: "partial", evidence: [cites("a"), ...missed(id).evidence] });
    const fails = (key) => ({ job: "build", when: { instruction: `Write ${key}.txt` }, steps: [] });
    const scenario = [
      briefs(["a", "b", "c"].map((id) => commitment(id))),
      decomposes([child("a"), child("b"), child("c", { deps: ["b"] })]),
      builds("a"),
      fails("b"),
      judges([satisfied("a"), partial("b"), partial("c")]),
    ];
    const env = { CANDYLAND_AGENT_ATTEMPTS: "1" };
    const world = await createWorld({ github: true, scenario, env }, context);
    const { remote } = await world.repo();
    const first = await campaigns.campaign(world);
    expect(first).toMatchObject({ status: "partial", prs: [{}] });
    const id = await retryAndStop(world, first, [builds("b")]);
    await squash(remote, "a\n");
    await changeBase(remote);
    world.setScenario([
      briefs([commitment("b"), commitment("c")]),
      decomposes([child("c", { commitments: ["b", "c"] })]),
      builds("c"),
      judges([satisfied("b"), satisfied("c")]),
    ]);

    expect(await controlAndWait(world, id, "retry")).toMatchObject({ status: "done" });

    return remote.files(remote.pulls[1].head);
  }

  test("of a campaign is briefed again, and keeps what has landed since", async (context) => {
    const files = await campaignRetriedTwice(context, () => {});

    expect(files).toMatchObject({ "a.txt": "a\n", "b.txt": "b\n", "c.txt": "c\n" });
  });

  test("of a campaign does not bring back what the base has reverted since", async (context) => {
    const files = await campaignRetriedTwice(context, (remote) => remote.commit({ "a.txt": null }));

    expect(files).toMatchObject({ "b.txt": "b\n", "c.txt": "c\n" });
    expect(files).not.toHaveProperty(["a.txt"]);
  });
});

test.for(["merged", "closed"])("a retry whose pull request is then %s goes on in a new one", async (end) => {
  const scenario = [plans(task("a"), task("b")), breaks("b"), buildsItsFile, { job: "repair" }, decides("drop")];
  const world = await createWorld({ github: true, scenario });
  const { remote } = await world.repo();
  const id = await retryAndStop(world, await world.run(), []);
  if (end === "merged") await remote.commit({ "a.txt": "changed since\n" });
  Object.assign(remote.pulls[0], { state: "closed", merged: end === "merged" });
  world.setScenario([plans(task("b")), buildsItsFile]);

  expect(await controlAndWait(world, id, "retry")).toMatchObject({ status: "done" });

  const a = end === "merged" ? "changed since\n" : "a\n";
  expect(await remote.files(remote.pulls[1].head)).toMatchObject({ "a.txt": a, "b.txt": "b\n", "half.txt": "half\n" });
  expect(remote.pulls[1].body.includes("Write a")).toBe(end === "closed");
  expect(JSON.stringify(world.agents({ job: "plan" }).at(-1).brief)).not.toContain('"pullRequest"');
});
