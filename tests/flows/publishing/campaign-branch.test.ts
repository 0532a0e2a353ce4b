import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { storeFileOf, withStore } from "../../support/store-file.ts";
import {
  briefs,
  builds,
  campaign,
  child,
  commitment,
  decomposes,
  judges,
  launchCampaign,
  missed,
  satisfied,
} from "../campaigns/scenario.ts";
import { finds } from "../runs/scenario.ts";
import { commitOn, controlAndWait } from "../user-actions.ts";
import { historyOf, purge, subjectsOf } from "./history.ts";

const leak = { "leak.txt": "the old password\n" };

const twoChildren = [
  briefs([commitment("a"), commitment("b")]),
  decomposes([child("a"), child("b")]),
  builds("a", { write: { "scratch.txt": "scratch\n" } }),
  builds("b"),
  finds("A scratch file.", { when: { instruction: "Write a.txt", round: 1 } }),
  { job: "fix", steps: [{ bash: "rm scratch.txt" }] },
  judges([satisfied("a"), satisfied("b")]),
];

test("a campaign's branch has one commit for each child, and is rebuilt on a base that was rewritten", async () => {
  const world = await createWorld({ github: true, scenario: twoChildren });
  const { remote } = await world.repo({ files: leak });
  const { id } = await campaign(world, { autonomyLevel: "L2" });
  await purge(remote, "leak.txt");

  expect((await controlAndWait(world, id, "approve")).status).toBe("needs-approval");
  expect((await controlAndWait(world, id, "approve")).status).toBe("done");

  const [{ head }] = remote.pulls;
  expect(await subjectsOf(remote, head)).toHaveLength(2);
  expect(await remote.files(head)).toEqual({ ...(await remote.files()), "a.txt": "a\n", "b.txt": "b\n" });
  expect(await historyOf(remote, head)).not.toMatch(/the old password|scratch/);
});

test("a campaign's branch on which working commits landed before an upgrade is published as one commit", async () => {
  const world = await createWorld({ github: true, scenario: twoChildren });
  const { remote } = await world.repo();
  const { id } = await campaign(world, { autonomyLevel: "L2" });
  await world.sidecar.stop();
  withStore(storeFileOf(world), (sqlite) =>
    sqlite.exec("update work set flow_version = 1; update repos set final_commit = null, onto = null"),
  );
  await remote.commit({ "moved.txt": "" });
  await world.sidecar.start();

  expect((await controlAndWait(world, id, "approve")).status).toBe("needs-approval");
  expect((await controlAndWait(world, id, "approve")).status).toBe("done");

  const [{ head }] = remote.pulls;
  expect(await subjectsOf(remote, head)).toEqual(["I want some files"]);
  expect(await remote.files(head)).toEqual({ ...(await remote.files()), "a.txt": "a\n", "b.txt": "b\n" });
});

test.for(["github", "bare"])(
  "a person's commit to a campaign that waits for approval is checked, judged and offered (remote: %s)",
  async (remote) => {
    const scenario = [briefs([commitment("a")]), decomposes([child("a")]), builds("a"), judges([satisfied("a")])];
    const world = await createWorld({ github: remote === "github", scenario });
    const app = await world.repo({ remote });
    const { id } = await campaign(world, { autonomyLevel: "L2" });
    await app.git("switch", "--quiet", `campaign/${id}`);
    await app.commit({ "mine.txt": "mine\n" });
    const mine = await app.git("rev-parse", "HEAD");
    await app.git("switch", "--quiet", "main");

    expect((await controlAndWait(world, id, "approve")).status).toBe("needs-approval");
    expect(world.agents({ job: "intent-review" })[1].brief.checks).toMatchObject([{ commit: mine, status: "green" }]);
    expect(await controlAndWait(world, id, "approve")).toMatchObject({ status: "done", branches: [{ commit: mine }] });
    if (remote === "github") expect((await app.remote.branches())[`campaign/${id}`]).toBe(mine);
  },
);

test("a person's commit to a campaign's branch while the base is being merged is judged with the rest", async () => {
  const world = await createWorld({
    github: true,
    env: { CANDYLAND_REMEDIATION_ROUNDS: "0" },
    scenario: [
      briefs([commitment("a"), commitment("b")]),
      decomposes([child("a", { commitments: ["a", "b"] })]),
      builds("a", { waitFor: "base moved" }),
      { job: "repair", steps: [{ waitFor: "committed" }, { write: { "a.txt": "a\n" } }] },
      judges([satisfied("a"), satisfied("b")]),
    ],
  });
  const app = await world.repo();
  const { id } = await launchCampaign(world);
  await world.waitForAgent({ job: "build" });
  await app.remote.commit({ "a.txt": "theirs\n" });
  world.release("base moved");
  await world.waitForAgent({ job: "repair" });

  await commitOn(app, `campaign/${id}`, { "b.txt": "b\n" });
  world.release("committed");

  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({ status: "done" });
  expect(world.agents({ job: "intent-review" })).toHaveLength(1);
  expect(await app.remote.files(`campaign/${id}`)).toMatchObject({ "a.txt": "a\n", "b.txt": "b\n" });
});

test("a person's commit to the campaign's branch in a repo that no child changed is judged and delivered too", async () => {
  const world = await createWorld({
    github: true,
    scenario: [
      briefs([commitment("a", "api")]),
      decomposes([child("a", { repo: "api" })]),
      builds("a"),
      { ...judges([satisfied("a")]), steps: [{ waitFor: "committed" }] },
    ],
  });
  await world.repo({ name: "api" });
  const web = await world.repo({ name: "web" });
  const { id } = await launchCampaign(world);
  await world.waitForAgent({ job: "intent-review" });

  await commitOn(web, `campaign/${id}`, { "mine.txt": "mine\n" });
  world.release("committed");

  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({ status: "done", prs: [{}, {}] });
  expect(world.agents({ job: "intent-review" }).at(-1).brief.diffs).toMatchObject([{ repo: "api" }, { repo: "web" }]);
  expect(await web.remote.files(`campaign/${id}`)).toHaveProperty(["mine.txt"]);
});

test("a person's commit during the intent review is judged even if the campaign had nothing to deliver", async () => {
  const world = await createWorld({
    github: true,
    env: { CANDYLAND_REMEDIATION_ROUNDS: "0" },
    scenario: [
      briefs([commitment("a"), commitment("b")]),
      decomposes([child("a", { commitments: ["a", "b"] })]),
      builds("a"),
      { ...judges([satisfied("a"), missed("b")]), times: 1, steps: [{ waitFor: "committed" }] },
      judges([satisfied("a"), satisfied("b")]),
    ],
  });
  const app = await world.repo();
  const { id } = await launchCampaign(world);
  await world.waitForAgent({ job: "intent-review" });

  await commitOn(app, `campaign/${id}`, { "b.txt": "b\n" });
  world.release("committed");

  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({ status: "done" });
  expect(await app.remote.files(`campaign/${id}`)).toHaveProperty(["b.txt"]);
});

test("a person may rebase a waiting campaign's branch onto a base that was rewritten from its root", async () => {
  const scenario = [briefs([commitment("a")]), decomposes([child("a")]), builds("a"), judges([satisfied("a")])];
  const world = await createWorld({ github: true, scenario });
  const app = await world.repo({ files: leak });
  const { id } = await campaign(world, { autonomyLevel: "L2" });
  await purge(app.remote, "leak.txt");
  await app.git("fetch", "--quiet", app.remote.path, "main");
  await app.git("rebase", "--quiet", "--onto", "FETCH_HEAD", "main", `campaign/${id}`);
  await app.git("switch", "--quiet", "main");

  expect((await controlAndWait(world, id, "approve")).status).toBe("needs-approval");
  expect((await controlAndWait(world, id, "approve")).status).toBe("done");
  expect(await historyOf(app.remote, `campaign/${id}`)).not.toContain("the old password");
});
