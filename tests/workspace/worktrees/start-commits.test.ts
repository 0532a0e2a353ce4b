import { readdirSync, rmSync } from "node:fs";
import { writeFiles } from "@candyland/replay";
import { expect, test } from "vitest";
import { LinkedRepos } from "../../../apps/candyland/src/workspace/links/linked-repos.ts";
import { ReadOnlyWorkspace } from "../../../apps/candyland/src/workspace/worktrees/read-only-workspace.ts";
import { statePathOf } from "../../../apps/candyland/src/workspace/worktrees/state-folder.ts";
import { buildsItsFile, decides, delivered, plans, task } from "../../flows/runs/scenario.ts";
import { createWorld } from "../../support/world.ts";
import { openWorkspace } from "../workspace.ts";

const textFilesIn = ({ path }) => readdirSync(path).filter((file) => file.endsWith(".txt"));

async function setUp() {
  const world = await createWorld();
  const app = await world.repo();
  const workspace = await openWorkspace(world, app.path);
  const restarted = async () => (await openWorkspace(world, app.path)).repo;
  return { ...workspace, restarted, sibling: (await workspace.build({ "a.txt": "a" }, "task-a")).commit };
}

test.for([
  ["recorded", () => {}],
  ["not recorded", ({ gitFolder }) => rmSync(statePathOf(gitFolder, "start"))],
])("edits stay on the start that they were made on, and are saved for any other, if it is %s", async ([, age]) => {
  const { base, sibling, build, restarted, changesIn } = await setUp();
  const { worktree } = await build({ "committed.txt": "" }, "task-b");
  writeFiles(worktree.path, { "edit.txt": "" });

  age(worktree);
  expect(textFilesIn(await (await restarted()).worktree("task-b", base))).toEqual(["committed.txt", "edit.txt"]);
  age(worktree);
  const repo = await restarted();
  expect(textFilesIn(await repo.worktree("task-b", sibling))).toEqual(["a.txt"]);

  const saved = await repo.clone.git.read(["for-each-ref", "--format=%(refname)", "refs/candyland/r-1/task-b"]);
  expect(await changesIn(saved)).toEqual(["committed.txt", "edit.txt"]);
});

test("a worktree that a merge has moved goes on from there, and is not taken for an earlier start", async () => {
  const { repo, base, sibling } = await setUp();
  const worktree = await repo.worktree("task-b", base);
  await worktree.merge(sibling);
  expect(await repo.worktree("task-b", sibling)).toBe(worktree);
  writeFiles(worktree.path, { "edit.txt": "" });

  expect(textFilesIn(await repo.worktree("task-b", sibling))).toEqual(["a.txt", "edit.txt"]);
  expect(textFilesIn(await repo.worktree("task-b", base))).toEqual([]);
});

test("a reader is shown the commits that are asked for, whatever a restart left under the same key", async () => {
  const { repo, base, sibling } = await setUp();
  const shown = async (head, extraCommits = []) => {
    const workspace = new ReadOnlyWorkspace(new LinkedRepos([repo]), "", "review", {
      states: { app: { base, head, checks: [] } },
      extraCommits,
    });
    await workspace.open();
    return workspace.head("app");
  };

  expect(await shown(base, [{ repo: "app", commit: sibling }])).toBe(sibling);
  expect(await shown(base)).toBe(base);
  expect(await shown(sibling)).toBe(sibling);
});

test("a replan that reuses ids reverts no finished task, and ships no edit of the tasks that it replaced", async () => {
  const givesUp = (id, question) => ({
    job: "build",
    when: { task: id },
    times: 1,
    steps: [{ write: { [`half-${id}.txt`]: "" } }, { escalate: { kind: "technical", question } }],
  });
  const world = await createWorld({
    scenario: [
      { ...plans(task("a"), task("b"), task("c")), times: 1 },
      plans(task("b"), task("c", { kind: "research", files: [] })),
      givesUp("b", "No VPN."),
      givesUp("c", "Wrong approach."),
      buildsItsFile,
      { ...decides("hard-blocker", "Connect the VPN."), when: { question: "No VPN." } },
      decides("replan"),
    ],
  });
  const repo = await world.repo();
  const { id, status } = await world.run();
  expect(status).toBe("blocked");

  await world.sidecar.control(id, "resume");
  const run = await world.sidecar.waitForStatus(id, "done");

  expect(await delivered(repo, run)).toEqual(["a.txt", "b.txt"]);
  expect(world.agents({ job: "build", task: "b" })[1].brief.feedback.join()).toContain(`refs/candyland/${id}/task-b/`);
});
