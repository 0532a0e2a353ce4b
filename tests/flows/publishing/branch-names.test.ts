import { chmodSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "@candyland/replay";
import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import * as campaigns from "../campaigns/scenario.ts";
import * as quests from "../quests/scenario.ts";
import { jobsOf, task } from "../runs/scenario.ts";
import { greets } from "../trial/scenario.ts";
import { controlAndWait } from "../user-actions.ts";

const greet = { noPlan: true, prompt: "Greet the user" };
const settings = (values) => ({ ".candyland.json": JSON.stringify({ verify: ["test ! -e broken"], ...values }) });
const headsOf = (remote) => remote.pulls.map(({ head }) => head);

const oneChild = [
  campaigns.briefs([campaigns.commitment("a")]),
  campaigns.decomposes([campaigns.child("a")]),
  campaigns.builds("a"),
  campaigns.judges([campaigns.satisfied("a")]),
];

function acceptOnlyFeatures(remote) {
  const hook = 'case "$1" in refs/heads/feature/*|refs/heads/main) ;; *) echo "only feature/*"; exit 1;; esac';
  writeFiles(remote.path, { "hooks/update": `#!/bin/sh\n${hook}\n` });
  chmodSync(join(remote.path, "hooks/update"), 0o755);
}

test("a bad title, name or pattern is refused at launch, with the reason", async () => {
  const world = await createWorld({ github: true });
  const app = await world.repo();
  await app.remote.git("branch", "theirs", "main");
  await app.git("branch", "mine");

  for (const [input, reason] of [
    [{ title: " " }, "title: is empty"],
    [{ title: "one\ntwo" }, "one line"],
    [{ branch: "a b" }, "space"],
    [{ branch: "origin/main" }, "the remote origin"],
    [{ draft: true, deliver: "branch" }, "no pull request opens"],
    [{ branch: "x/{user}" }, "placeholders"],
    [{ branch: "main" }, "is the base"],
    [{ branch: "theirs" }, "exists already"],
    [{ branch: "mine" }, "exists already"],
    [{ branch: "theirs/{slug}" }, "beside the branch theirs"],
    [{ draft: true, pr: 1 }, "--pr"],
  ])
    await expect(world.launch({ ...greet, ...input })).rejects.toThrow(reason);

  await app.write(settings({ branch: "a..{slug}" }));
  await expect(world.launch(greet)).rejects.toThrow(/branch.*two dots/);
});

test("a pattern's name gets a number if a branch has it, or a merged pull request had it", async () => {
  const world = await createWorld({ github: true, scenario: [greets] });
  const { remote } = await world.repo({ files: settings({ branch: "feature/{issue}-{slug}" }) });
  await remote.git("branch", "feature/greet-user", "main");

  await world.run(greet);
  remote.pulls[0].state = "closed";
  await remote.git("branch", "-D", "feature/greet-user-2");
  const { notices } = await world.run(greet);

  expect(headsOf(remote)).toEqual(["feature/greet-user-2", "feature/greet-user-3"]);
  expect(notices).toContainEqual(expect.stringContaining("feature/greet-user is taken"));
  const tips = await remote.branches();
  expect(tips["feature/greet-user"]).toBe(tips.main);
});

test.for(["--branch", "a changed pattern"])("%s renames what the remote refused, with no new approval", async (how) => {
  const world = await createWorld({ github: true, scenario: [greets] });
  const app = await world.repo();
  acceptOnlyFeatures(app.remote);
  const { id } = await world.run({ ...greet, autonomyLevel: "L2" });
  const { reason } = await controlAndWait(world, id, "approve");
  expect(reason.message).toContain(`detritus resume ${id} --branch NAME`);

  if (how !== "--branch") await app.write(settings({ branch: "feature/{slug}" }));
  const { status } = await controlAndWait(
    world,
    id,
    "resume",
    how === "--branch" ? { branch: "feature/greet-user" } : {},
  );

  expect(status).toBe("done");
  expect(headsOf(app.remote)).toEqual(["feature/greet-user"]);
  expect(jobsOf(world)).toEqual(["build", "review"]);
});

test("a campaign publishes under a new name, and keeps its local branch", async () => {
  const world = await createWorld({ github: true, scenario: oneChild });
  const app = await world.repo();
  acceptOnlyFeatures(app.remote);
  const { id, status } = await campaigns.campaign(world);
  expect(status).toBe("blocked");
  const agents = world.agents().length;

  await world.sidecar.control(id, "resume", { branch: "feature/a" });
  const { branches } = await world.sidecar.waitForStatus(id, "done");

  expect(headsOf(app.remote)).toEqual(["feature/a"]);
  expect(branches).toMatchObject([{ name: "feature/a", commit: await app.git("rev-parse", `campaign/${id}`) }]);
  expect(world.agents()).toHaveLength(agents);
});

test.for([
  [{}, /^candyland\/greet-new-users-\w{5}$/],
  [{ title: "Say hello", branch: "feature/{slug}" }, /^feature\/say-hello$/],
])("a branch is named after the planner's subject, unless the user gave a title: %j", async ([input, name]) => {
  const report = {
    summary: "The plan.",
    commitSubject: "feat: greet new users",
    tasks: [task("a", { files: ["**"] })],
  };
  const world = await createWorld({ github: true, scenario: [{ job: "plan", report }, greets] });
  const { remote } = await world.repo();

  const run = await world.run({ prompt: "ok so, this is a long story", draft: true, ...input });

  expect(headsOf(remote)).toEqual([expect.stringMatching(name)]);
  expect(run.repos[0].destination).toContain("a draft pull request");
  expect(run.repos[0].destination).toContain(input.branch ? "from feature/{slug} into main" : "app, into main");
});

test("a quest's runs each add their slug to its branch's name", async () => {
  const findings = quests.discovers(1, quests.finding("a"), quests.finding("b"));
  const world = await createWorld({ github: true, scenario: [findings, quests.builds("a"), quests.builds("b")] });
  const { remote } = await world.repo();

  await quests.quest(world, { branch: "chore/tidy" });

  expect(headsOf(remote).sort()).toEqual(["chore/tidy-fix-a", "chore/tidy-fix-b"]);
});

test("every hook sees the branch that is published, and one that refuses the name blocks until it is changed", async () => {
  const world = await createWorld({ github: true, scenario: [greets] });
  const app = await world.repo();
  const hook = '#!/bin/sh\ngit branch --show-current | grep -qx feature/hi || { echo "Bad branch name"; exit 1; }\n';
  for (const name of ["pre-commit", "commit-msg", "pre-push"]) await app.write({ [`.git/hooks/${name}`]: hook });

  const { id, reason } = await world.run(greet);
  expect(reason).toMatchObject({ code: "branch-refused", message: expect.stringContaining("--branch NAME") });

  expect((await controlAndWait(world, id, "resume", { branch: "feature/hi" })).status).toBe("done");
  expect(headsOf(app.remote)).toEqual(["feature/hi"]);
  expect(jobsOf(world)).toEqual(["build", "review"]);
});

test("a branch that someone makes while the pre-push hook runs gets no commit", async () => {
  const world = await createWorld({ github: true, scenario: [greets], env: { CANDYLAND_SANDBOX: "off" } });
  const app = await world.repo();
  const { id } = await world.run({ ...greet, branch: "hi", autonomyLevel: "L2" });
  const makesBranch = `git --git-dir='${app.remote.path}' update-ref refs/heads/hi main`;
  await app.write({ ".git/hooks/pre-push": `#!/bin/sh\n${makesBranch}\n` });
  await world.sidecar.restart();

  expect((await controlAndWait(world, id, "approve")).status).toBe("done");

  const tips = await app.remote.branches();
  expect(tips.hi).toBe(tips.main);
  expect(headsOf(app.remote)).toEqual(["hi-2"]);
});

test("a run that continues another keeps its title and branch", async () => {
  const world = await createWorld({ github: true, scenario: [greets] });
  const { remote } = await world.repo();
  const { id } = await world.run({ ...greet, title: "Say hi", branch: "hi", autonomyLevel: "L2" });
  await controlAndWait(world, id, "reject");
  world.setScenario([{ job: "build", steps: [{ write: { "more.txt": "" } }] }]);

  const next = await world.run({ ...greet, from: id, autonomyLevel: "L3" });

  expect(next.title).toBe("Say hi");
  expect(headsOf(remote)).toEqual(["hi"]);
});
