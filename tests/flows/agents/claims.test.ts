import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { eventsOf, planOf, task, writeOwnFile } from "./scenario.ts";

test("an agent that edits the user's checkout and claims success gets no PR, and its edit is reported", async () => {
  const world = await createWorld({ github: true, env: { CANDYLAND_AGENT_ATTEMPTS: "2", CANDYLAND_SANDBOX: "off" } });
  const repo = await world.repo();
  repo.allowChanges();
  world.setScenario([{ job: "build", steps: [{ bash: `echo stray > ${repo.path}/README.md` }] }]);

  const run = await world.run({ noPlan: true });

  expect(run).toMatchObject({ status: "failed", prs: [], reason: { message: expect.stringContaining("no change") } });
  expect(run.notices).toContainEqual(expect.stringMatching(/changed while agents were at work: README\.md/));
  expect(readFileSync(join(repo.path, "README.md"), "utf8")).toBe("stray\n");
  expect(repo.remote.pulls).toEqual([]);
});

test("an agent's own commits stay private, and its paths outside the task are shown to the reviewer", async () => {
  const steps = [
    writeOwnFile,
    { bash: "git add -A && git commit -qm 'By the agent'" },
    { write: { "scratch.log": "notes", "README.md": "# Changed\n" } },
  ];
  const world = await createWorld({ scenario: [planOf(task("a")), { job: "build", steps }] });
  const repo = await world.repo();

  const { status, branches } = await world.run();

  expect(status).toBe("done");
  expect(await repo.git("log", "--format=%s", branches[0].name)).not.toContain("By the agent");
  expect(await repo.git("diff", "--name-only", "main", branches[0].name)).toBe("README.md\na.txt\nscratch.log");
  const attention = world.agents({ job: "review" })[0].brief.attention.join("\n");
  expect(attention).toMatch(/README\.md.*scratch\.log/s);
  expect(attention).not.toContain("a.txt");
});

test("a plan with a bad id, a duplicate, a cycle or an overlap is refused with the reason", async () => {
  const faulty = [
    [[task("../x")], /tasks\.0\.id: must be letters and digits/],
    [[task("a b")], /tasks\.0\.id: must be letters and digits/],
    [[task("a"), task("A")], /duplicate/],
    [[task("a", { deps: ["b"] }), task("b", { deps: ["a"] })], /cycle among: a, b/],
    [[task("a", { deps: ["z"] })], /z, which does not exist/],
    [[task("a"), task("b", { files: ["*.txt"] })], /overlap/],
    [[task("a", { files: ["../outside"] })], /inside it/],
  ];
  const steps = [...faulty.map(([tasks]) => tasks), []].map((tasks) => ({ report: planOf(...tasks).report }));
  const world = await createWorld({ scenario: [{ job: "plan", steps }] });
  await world.repo();

  const { id, status } = await world.run();

  expect(status).toBe("no-change");
  const reasons = faulty.map(([, reason]) => expect.stringMatching(reason));
  expect((await eventsOf(world, id, "agent.report-refused")).map(({ why }) => why)).toEqual(reasons);
  const told = world.agents()[0].tools.filter(({ isError }) => isError);
  expect(told.map(({ text }) => text)).toEqual(reasons);
});
