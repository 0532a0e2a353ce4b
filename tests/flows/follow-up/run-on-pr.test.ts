import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { historyOf, subjectsOf } from "../publishing/history.ts";
import { buildsItsFile, finds, jobsOf } from "../runs/scenario.ts";
import { controlAndWait } from "../user-actions.ts";

test("run --pr works once on anyone's PR, takes in what is pushed meanwhile, and refuses a fork that it cannot push to", async () => {
  const world = await createWorld({
    github: true,
    scenario: [{ job: "review", times: 1, steps: [{ waitFor: "go" }] }, buildsItsFile],
  });
  const { remote } = await world.repo();
  await remote.git("branch", "feature", "main");
  await remote.commit({ "first.txt": "" }, { branch: "feature" });
  const pull = await remote.openPull({ title: "Theirs", head: "feature", base: "main" });

  const running = world.detritus(["run", "Add a file", "--pr", "1", "--no-plan", "--json"]);
  await world.waitForAgent({ waitingFor: "go" });
  await remote.commit({ "second.txt": "" }, { branch: "feature" });
  world.release("go");

  expect(await running).toMatchObject({
    code: 0,
    json: { status: "done", branches: [{ name: "feature" }], prs: [{ number: 1 }] },
  });
  expect(Object.keys(await remote.files("feature"))).toEqual(
    expect.arrayContaining(["first.txt", "second.txt", "main.txt"]),
  );
  pull.fork = "someone/app";
  expect(await world.detritus(["run", "Again", "--pr", "1"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("fork that you cannot push to"),
  });
});

test("run --pr that ends at a cap advises retry, which stays on that pull request", async () => {
  const spends = { job: "build", steps: [...buildsItsFile.steps, { say: "Thinking.", usage: { input: 100_000 } }] };
  const world = await createWorld({ github: true, scenario: [spends] });
  const { remote } = await world.repo();
  await remote.commit({ "first.txt": "" }, { branch: "feature" });
  await remote.openPull({ title: "Theirs", head: "feature", base: "main" });

  const { json } = await world.detritus(["run", "Add", "--pr", "1", "--no-plan", "--token-cap", "100000", "--json"]);

  expect(json).toMatchObject({ status: "failed", reason: { code: "token-cap" } });
  expect(json.reason.message).toContain(`detritus retry ${json.id}`);
});

test("run --pr pushes to the user's own fork, and needs write access to the upstream for no other", async () => {
  const world = await createWorld({ github: true, scenario: [buildsItsFile] });
  const { remote } = await world.repo({ hosted: { access: { octocat: "read" } } });
  await remote.commit({ "first.txt": "" }, { branch: "feature" });
  const pull = await remote.openPull({ title: "Mine", head: "feature", base: "main" });
  const fork = await world.github.createRepo("app", { owner: "octocat" });
  await fork.git("fetch", "--quiet", remote.path, "feature:feature");
  const upstream = await remote.branches();
  const run = () => world.detritus(["run", "Add a file", "--pr", "1", "--no-plan", "--json"]);
  expect(await run()).toMatchObject({ code: 2, stderr: expect.stringContaining("does not let the gh account") });

  pull.fork = "octocat/app";

  expect(await run()).toMatchObject({ code: 0, json: { status: "done", prs: [{ number: 1 }] } });
  expect(Object.keys(await fork.files("feature"))).toEqual(expect.arrayContaining(["first.txt", "main.txt"]));
  expect(await remote.branches()).toEqual(upstream);
});

async function openPr(scenario) {
  const world = await createWorld({ github: true, scenario: [{ ...buildsItsFile, times: 1 }, ...scenario] });
  const { remote } = await world.repo();
  await world.run({ noPlan: true, prompt: "Begin" });
  return { world, remote, branch: remote.pulls[0].head };
}

test("run --pr adds one commit, with no merge, and leaves out what was forced off its branch", async () => {
  const { world, remote, branch } = await openPr([
    { job: "build", steps: [{ write: { "more.txt": "more\n", "scratch.txt": "scratch\n" } }] },
    finds("A scratch file.", { when: { instruction: "Add more", round: 1 } }),
    { job: "fix", steps: [{ bash: "rm scratch.txt" }] },
  ]);
  const before = (await remote.branches())[branch];
  await remote.commit({ "leak.txt": "the old password\n" }, { branch });
  await remote.commit({ "moved.txt": "" });
  const { id } = await world.run({ noPlan: true, prompt: "Add more", pr: 1, autonomyLevel: "L2" });

  await remote.git("update-ref", `refs/heads/${branch}`, before);
  expect((await controlAndWait(world, id, "approve")).status).toBe("needs-approval");
  await remote.commit({ "theirs.txt": "" }, { branch, message: "Theirs" });
  expect((await controlAndWait(world, id, "approve")).status).toBe("needs-approval");
  expect((await controlAndWait(world, id, "approve")).status).toBe("done");

  expect(await subjectsOf(remote, branch)).toEqual(["Begin", "Theirs", "Add more"]);
  expect(await historyOf(remote, branch)).not.toMatch(/the old password|scratch|moved\.txt/);
  expect(jobsOf(world)).toEqual(["build", "review", "build", "review", "fix", "review"]);
});

test("run --pr that meets a conflict adds one merge commit, through the hooks", async () => {
  const { world, remote, branch } = await openPr([
    { job: "build", steps: [{ write: { "more.txt": "more\n" } }] },
    { job: "repair", steps: [{ write: { "main.txt": "both\n" } }] },
  ]);
  await world.checkouts[0].write({ ".git/hooks/commit-msg": '#!/bin/sh\nprintf "\\nHooked: yes\\n" >> "$1"\n' });
  const tip = (await remote.branches())[branch];
  const base = await remote.commit({ "main.txt": "theirs\n" });

  expect((await world.run({ noPlan: true, prompt: "Add more", pr: 1 })).status).toBe("done");

  expect(await remote.git("log", "-1", "--format=%P %(trailers)", branch)).toBe(`${tip} ${base} Hooked: yes\n`);
  expect(await remote.files(branch)).toMatchObject({ "main.txt": "both\n", "more.txt": "more\n" });
});
