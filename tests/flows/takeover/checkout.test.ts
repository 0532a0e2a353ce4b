import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import * as campaigns from "../campaigns/scenario.ts";
import * as quests from "../quests/scenario.ts";
import { buildsItsFile, delivered, plans, task } from "../runs/scenario.ts";
import { commitOn } from "../user-actions.ts";

const checkOut = (world, id) => world.sidecar.control(id, "checkout");

const filesOn = async (repo, branch) => (await repo.git("diff", "--name-only", "main", branch)).trim().split("\n");

const inTwoSteps = (file, when = {}) => ({
  job: "build",
  when,
  steps: [{ write: { [file]: "half\n" } }, { waitFor: "go" }, { write: { [file]: "whole\n" } }],
});

async function awaitingApproval(scenario = []) {
  const world = await createWorld({ scenario: [...scenario, plans(task("a")), buildsItsFile] });
  const repo = await world.repo();
  const { id } = await world.run({ autonomyLevel: "L2" });
  const [{ name: branch }] = (await checkOut(world, id)).branches;
  return { world, repo, id, branch };
}

test("live work is checked out with its unfinished edits and without copied secrets, and goes on", async () => {
  const forcesSecret = {
    job: "build",
    when: { task: "b" },
    steps: [{ bash: "git add -f .env" }, ...inTwoSteps("b.txt").steps],
  };
  const world = await createWorld({
    scenario: [plans(task("a"), task("b", { deps: ["a"] })), forcesSecret, buildsItsFile],
  });
  const repo = await world.repo({ files: { ".gitignore": ".env\n", ".worktreeinclude": ".env\n" } });
  await repo.write({ ".env": "API_TOKEN=9f8a7b6c5d4e3f2a1b\n", "README.md": "My own edit\n" });
  const { id } = await world.launch();
  await world.waitForAgent({ waitingFor: "go" });

  const { branches } = await checkOut(world, id);
  expect(branches).toMatchObject([{ repo: "app", name: `takeover-${id}` }]);
  expect(await filesOn(repo, branches[0].name)).toEqual(["a.txt", "b.txt"]);
  expect((await repo.git("rev-list", `main..${branches[0].name}`)).trim()).toBe(branches[0].commit);
  expect((await checkOut(world, id)).branches).toEqual(branches);

  world.release("go");
  await world.sidecar.waitForStatus(id, "done");
  await checkOut(world, id);
  expect(await repo.git("show", `${branches[0].name}:b.txt`)).toContain("whole");
  expect(world.agents({ job: "build" })).toHaveLength(2);
});

test("a branch that is checked out, or has the user's commits, is not moved", async () => {
  const world = await createWorld({ scenario: [inTwoSteps("a.txt")] });
  const repo = await world.repo();
  const { id } = await world.launch({ autonomyLevel: "L2" });
  await world.waitForAgent({ waitingFor: "go" });
  const { branches } = await checkOut(world, id);
  await repo.git("switch", "--quiet", branches[0].name);
  world.release("go");
  await world.sidecar.waitForStatus(id, "needs-approval");
  expect(await checkOut(world, id)).toMatchObject({ branches, notices: [expect.stringContaining("is checked out")] });

  await repo.commit({ "mine.txt": "mine\n" });
  const commit = (await repo.git("rev-parse", "HEAD")).trim();
  await repo.git("switch", "--quiet", "main");
  expect(await checkOut(world, id)).toMatchObject({
    branches: [{ commit }],
    notices: [expect.stringContaining("commits of yours")],
  });
});

test("approve refuses to leave the user's commits out, and resume has them checked, reviewed and offered", async () => {
  const { world, repo, id, branch } = await awaitingApproval([{ job: "repair", steps: [{ bash: "rm broken" }] }]);
  await commitOn(repo, branch, { "mine.txt": "mine\n", broken: "" });
  await expect(world.sidecar.control(id, "approve")).rejects.toThrow(`detritus resume ${id}`);

  await world.sidecar.control(id, "resume");
  expect((await world.sidecar.waitForStatus(id, "needs-approval")).reviews).toHaveLength(2);
  expect(JSON.stringify(world.agents({ job: "review" }).at(-1).brief)).toContain("changes of their own to");
  expect(world.agents({ job: "repair" })[0].brief.attention).toEqual([expect.stringContaining("broken, mine.txt")]);
  expect((await world.sidecar.get(`/api/work/${id}`)).notices).toContainEqual(
    expect.stringContaining("changed broken again"),
  );
  await expect(world.sidecar.control(id, "resume")).rejects.toThrow("Cannot resume");
  await checkOut(world, id);
  expect(await repo.git("log", "--format=%s", branch)).toContain("Work by the user");

  await world.sidecar.control(id, "approve");
  expect(await delivered(repo, await world.sidecar.waitForStatus(id, "done"))).toEqual(["a.txt", "mine.txt"]);
});

test("an amended branch is taken in as the user left it", async () => {
  const { world, repo, id, branch } = await awaitingApproval();
  await repo.git("switch", "--quiet", branch);
  await repo.write({ "a.txt": "a\nbetter\n" });
  await repo.git("commit", "--quiet", "--all", "--amend", "--no-edit");
  await world.sidecar.control(id, "resume");
  await world.sidecar.waitForStatus(id, "needs-approval");
  await world.sidecar.control(id, "approve");
  const { branches } = await world.sidecar.waitForStatus(id, "done");
  expect(await repo.git("show", `${branches[0].name}:a.txt`)).toContain("better");
});

test("commits made during the build join what the agent finishes, also across a crash", async () => {
  const world = await createWorld({ scenario: [inTwoSteps("a.txt")] });
  const repo = await world.repo();
  const { id } = await world.launch();
  await world.waitForAgent({ waitingFor: "go" });
  await world.sidecar.control(id, "pause");
  await commitOn(repo, (await checkOut(world, id)).branches[0].name, { "mine.txt": "mine\n" });
  await world.sidecar.restart();
  world.release("go");
  await world.sidecar.control(id, "resume");

  const run = await world.sidecar.waitForStatus(id, "done");
  expect(await delivered(repo, run)).toEqual(["a.txt", "mine.txt"]);
  expect(await repo.git("show", `${run.branches[0].name}:a.txt`)).toContain("whole");
});

test("a commit that conflicts with what the agent went on to write goes to a debugger", async () => {
  const resolves = { job: "repair", steps: [{ write: { "a.txt": "whole\nmine\n" } }] };
  const world = await createWorld({ scenario: [inTwoSteps("a.txt"), resolves] });
  const repo = await world.repo();
  const { id } = await world.launch();
  await world.waitForAgent({ waitingFor: "go" });
  await commitOn(repo, (await checkOut(world, id)).branches[0].name, { "a.txt": "mine\n" });
  world.release("go");

  const { branches } = await world.sidecar.waitForStatus(id, "done");
  expect(world.agents({ job: "repair" })[0].brief.feedback.join()).toContain("the user's commits on");
  expect(await repo.git("show", `${branches[0].name}:a.txt`)).toBe("whole\nmine");
});

test("commits made during the review are reviewed too before an L3 run delivers", async () => {
  const waits = { job: "review", when: { round: 1 }, steps: [{ waitFor: "go" }] };
  const world = await createWorld({ scenario: [waits, plans(task("a")), buildsItsFile] });
  const repo = await world.repo();
  const { id } = await world.launch();
  await world.waitForAgent({ waitingFor: "go" });
  await commitOn(repo, (await checkOut(world, id)).branches[0].name, { "mine.txt": "mine\n" });
  world.release("go");

  const run = await world.sidecar.waitForStatus(id, "done");
  expect(run.reviews).toHaveLength(2);
  expect(await delivered(repo, run)).toEqual(["a.txt", "mine.txt"]);
});

test("stopped work is checked out, and a retry takes in what the user commits there", async () => {
  const world = await createWorld({ scenario: [inTwoSteps("a.txt")] });
  const repo = await world.repo();
  const { id } = await world.launch();
  await world.waitForAgent({ waitingFor: "go" });
  await world.sidecar.control(id, "stop");
  const [{ name }] = (await checkOut(world, id)).branches;
  expect(await filesOn(repo, name)).toEqual(["a.txt"]);
  await commitOn(repo, name, { "mine.txt": "mine\n" });

  world.setScenario([plans(task("b")), buildsItsFile]);
  const next = await world.sidecar.control(id, "retry");
  expect(await delivered(repo, await world.sidecar.waitForStatus(next.id, "done"))).toEqual([
    "a.txt",
    "b.txt",
    "mine.txt",
  ]);
});

test("a retry goes on following the old branch, and keeps an attachment that the user commits there", async () => {
  const world = await createWorld({ scenario: [plans(task("a")), buildsItsFile] });
  const repo = await world.repo();
  const logo = join(world.folder, "logo.svg");
  writeFileSync(logo, "<svg/>\n");
  const { id } = await world.run({ autonomyLevel: "L2", attachments: [logo] });
  await world.sidecar.control(id, "stop");
  const [{ name }] = (await checkOut(world, id)).branches;
  world.setScenario([plans(task("b")), buildsItsFile]);
  const next = await world.sidecar.waitForStatus((await world.sidecar.control(id, "retry")).id, "needs-approval");

  await commitOn(repo, name, { "logo.svg": "<svg/>\n" });
  await expect(world.sidecar.control(next.id, "approve")).rejects.toThrow(name);
  await world.sidecar.control(next.id, "resume");
  await world.sidecar.waitForStatus(next.id, "needs-approval");
  expect(await filesOn(repo, (await checkOut(world, next.id)).branches[0].name)).toContain("logo.svg");
  await world.sidecar.control(next.id, "approve");

  const done = await world.sidecar.waitForStatus(next.id, "done");
  expect(await delivered(repo, done)).toEqual(["a.txt", "b.txt", "logo.svg"]);
});

test("an attachment that a coder has copied stays off the branch, unless it may be committed", async () => {
  const copies = 'cp "{{attachments.0.path}}" copy.log && cat "{{attachments.0.path}}" >> notes.txt';
  const steps = [{ write: { "a.txt": "a\n" } }, { bash: copies }, { waitFor: "go" }];
  const world = await createWorld({ scenario: [{ job: "build", steps }] });
  const repo = await world.repo({ files: { "notes.txt": "notes\n" } });
  const log = join(world.folder, "crash.log");
  writeFileSync(log, "a customer's data\n".repeat(20));
  const { id } = await world.launch({ attachments: [log] });
  await world.waitForAgent({ waitingFor: "go" });
  await world.sidecar.control(id, "pause");

  const { branches, notices } = await checkOut(world, id);
  expect(await filesOn(repo, branches[0].name)).toEqual(["a.txt"]);
  expect(notices).toEqual([expect.stringMatching(/copy.log, notes.txt are left out.*attachment/)]);

  await world.sidecar.control(id, "tell", { text: "Commit crash.log" });
  await checkOut(world, id);
  expect(await filesOn(repo, branches[0].name)).toEqual(["a.txt", "copy.log", "notes.txt"]);
});

test("what a rebase brings from a newer base is not the user's edit", async () => {
  const lines = (first, last) => ({ "both.txt": `${first}\n2\n3\n4\n5\n${last}\n` });
  const world = await createWorld({ scenario: [{ job: "build", steps: [{ write: lines("agent", "6") }] }] });
  const repo = await world.repo({ files: lines("1", "6") });
  const { id } = await world.run({ autonomyLevel: "L2" });
  const [{ name }] = (await checkOut(world, id)).branches;
  await repo.commit({ "upstream.txt": "upstream\n", ...lines("1", "upstream") });
  await repo.git("rebase", "--quiet", "main", name);
  await commitOn(repo, name, { "mine.txt": "mine\n" });

  await world.sidecar.control(id, "resume");
  await world.sidecar.waitForStatus(id, "needs-approval");
  const { attention } = world.agents({ job: "review" }).at(-1).brief;
  expect(attention).toContainEqual(expect.stringContaining("changes of their own to mine.txt. "));
  await world.sidecar.control(id, "approve");
  const { branches } = await world.sidecar.waitForStatus(id, "done");
  expect(await filesOn(repo, branches[0].name)).toEqual(["both.txt", "mine.txt"]);
});

test("a retry that takes in new commits still tells agents of the user's earlier ones", async () => {
  const { world, repo, id, branch } = await awaitingApproval();
  await commitOn(repo, branch, { "first.txt": "mine\n" });
  await world.sidecar.control(id, "resume");
  await world.sidecar.waitForStatus(id, "needs-approval");
  await world.sidecar.control(id, "stop");
  await commitOn(repo, branch, { "second.txt": "mine\n" });

  world.setScenario([plans(task("b")), buildsItsFile]);
  await world.sidecar.waitForStatus((await world.sidecar.control(id, "retry")).id, "needs-approval");

  const { attention } = world.agents({ job: "build" }).at(-1).brief;
  expect(attention).toEqual([expect.stringContaining("first.txt, second.txt")]);
});

test("a commit that goes against a commitment does not withdraw it, and the user is told what does", async () => {
  const { world, repo, id, branch } = await awaitingApproval();
  const evidence = [{ kind: "note", text: "a.txt says something else now." }];
  const report = {
    summary: "Not as asked.",
    findings: [],
    verdicts: [{ commitmentId: "main", verdict: "missed", evidence }],
  };
  world.setScenario([{ job: "review", report }, { job: "fix" }]);
  await commitOn(repo, branch, { "a.txt": "something else\n" });

  await world.sidecar.control(id, "resume");

  const { reason, notices } = await world.sidecar.waitForStatus(id, "failed");
  expect(reason.message).toMatch(new RegExp(`cannot withdraw a commitment.*detritus tell.*detritus retry ${id}`));
  expect(notices).toContainEqual(expect.stringMatching(new RegExp(`count main as met.*detritus tell ${id}`)));
});

test("parallel tasks that conflict are both on the branch, with a notice", async () => {
  const writes = (id) => ({
    job: "build",
    when: { task: id },
    steps: [{ write: { "same.txt": `${id}\n` } }, { waitFor: id }],
  });
  const world = await createWorld({ scenario: [plans(task("a"), task("b")), writes("a"), writes("b")] });
  const repo = await world.repo();
  const { id } = await world.launch();
  for (const waitingFor of ["a", "b"]) await world.waitForAgent({ waitingFor });
  const { branches, notices } = await checkOut(world, id);
  expect(notices).toEqual([expect.stringContaining("conflict in same.txt")]);
  expect(await repo.git("show", `${branches[0].name}:same.txt`)).toMatch(/a\n=======\nb\n/);
});

test("a quest gives a branch for each run that is not delivered, and its approval leaves no commit out", async () => {
  const world = await createWorld({
    scenario: [quests.discovers(1, quests.finding("a")), quests.steers(), quests.builds("a")],
  });
  const repo = await world.repo();
  const { id, runs } = await quests.quest(world, { autonomyLevel: "L2" });
  expect((await checkOut(world, id)).branches).toMatchObject([{ name: `takeover-${runs[0].id}` }]);
  await commitOn(repo, `takeover-${runs[0].id}`, { "mine.txt": "mine\n" });
  await expect(world.sidecar.control(id, "approve")).rejects.toThrow("commits of yours");
  const offers = await world.sidecar.get(`/api/work/${id}/offers`);
  expect(offers.items).toMatchObject([{ branchesAhead: [`takeover-${runs[0].id}`] }]);

  await world.sidecar.control(id, "resume");
  await world.sidecar.waitForStatus(runs[0].id, "needs-approval");
  await world.sidecar.control(id, "approve");
  expect(await delivered(repo, await world.sidecar.waitForStatus(id, "done"))).toEqual(["a.txt", "mine.txt"]);
});

test("a campaign gives its own branch, and resume has a commit there judged and offered", async () => {
  const { briefs, builds, child, commitment, decomposes, judges, satisfied } = campaigns;
  const scenario = [briefs([commitment("a")]), decomposes([child("a")]), builds("a"), judges([satisfied("a")])];
  const world = await createWorld({ github: true, scenario });
  const repo = await world.repo();
  const { id } = await campaigns.campaign(world, { autonomyLevel: "L2" });
  expect((await checkOut(world, id)).branches).toMatchObject([{ name: `campaign/${id}` }]);
  await expect(world.sidecar.control(id, "resume")).rejects.toThrow("Cannot resume");
  await commitOn(repo, `campaign/${id}`, { "mine.txt": "mine\n" });

  await world.sidecar.control(id, "resume");
  await world.sidecar.waitForStatus(id, "needs-approval");
  expect(world.agents({ job: "intent-review" })).toHaveLength(2);
  await world.sidecar.control(id, "approve");
  await world.sidecar.waitForStatus(id, "done");
  expect(await repo.remote.files(repo.remote.pulls[0].head)).toHaveProperty(["mine.txt"]);
});

test("work that only reports has nothing to check out", async () => {
  const world = await createWorld();
  await world.repo();
  const { id } = await world.run({ autonomyLevel: "L1" });
  await expect(checkOut(world, id)).rejects.toThrow("it only reports");
});
