import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "@candyland/replay";
import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { greet } from "../agents/scenario.ts";

const PICTURE = Buffer.from(Array.from({ length: 2000 }, (_, n) => (n * 37) % 256));

/** Writes files outside the repo, and returns their paths. */
function usersFiles(world, files) {
  const folder = join(world.folder, "desktop");
  writeFiles(folder, files);
  return Object.keys(files).map((name) => join(folder, name));
}

const copiesOf = (world) => {
  const folder = join(world.env.CANDYLAND_HOME, "attachments");
  return existsSync(folder) ? readdirSync(folder) : [];
};

test("every agent gets the files as they were at launch, under names of their own, after a restart too", async () => {
  const world = await createWorld({ scenario: [{ job: "build", steps: [{ waitFor: "go" }, greet] }] });
  await world.repo();
  const files = {
    "a/notes.txt": "first",
    "b/Notes.txt": "second",
    "mon café.txt": "third",
    "x\n\u001b[2J.txt": "fourth",
  };
  const attachments = usersFiles(world, files);

  const { id } = await world.launch({ attachments });
  await world.waitForAgent({ job: "build" });
  writeFileSync(attachments[0], "edited");
  rmSync(attachments[1]);
  await world.sidecar.restart();
  world.release("go");

  const names = ["notes.txt", "Notes-2.txt", "mon café.txt", "x__[2J.txt"];
  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({
    status: "done",
    attachments: names.map((name) => ({ name, mayBeCommitted: false })),
  });
  expect(new Set(world.agents().map(({ job }) => job))).toEqual(new Set(["plan", "build", "review"]));
  for (const { brief } of world.agents()) {
    expect(brief.attachments.map(({ name }) => name)).toEqual(names);
    expect(brief.attachments.map(({ path }) => readFileSync(path, "utf8"))).toEqual(Object.values(files));
  }
});

test("what cannot be attached is refused, and nothing is created", async () => {
  const world = await createWorld();
  const repo = await world.repo();
  await world.sidecar.start();
  const [small, huge, half, otherHalf] = usersFiles(world, { small: "x", huge: "", half: "", otherHalf: "" });
  truncateSync(huge, 50e9);
  for (const file of [half, otherHalf]) truncateSync(file, 13e6);
  const pipe = join(world.folder, "pipe");
  execFileSync("mkfifo", [pipe]);

  for (const [attachments, words] of [
    [[small, `${small}.absent`], "does not exist"],
    [[world.folder], "is a folder"],
    [[pipe], "a device or a pipe"],
    [["/dev/fd/63"], "a device or a pipe"],
    [["small"], "not an absolute path"],
    [[huge], "has 50 GB, and the limit is 25 MB"],
    [[half, otherHalf], "26 MB together"],
    [Array(21).fill(small), "at most 20 files"],
  ]) {
    const input = { prompt: "Greet", folders: [repo.path], attachments };
    const { status, body } = await world.sidecar.request("POST", "/api/runs", input);
    expect([status, JSON.stringify(body)]).toEqual([400, expect.stringContaining(words)]);
  }
  expect((await world.sidecar.get("/api/runs")).items).toEqual([]);
  expect(copiesOf(world)).toEqual([]);
});

test.each([
  ["a copy", 'cp "{{attachments.0.path}}" kept.bin', "mock.png"],
  [
    "a data URL",
    `echo "url(data:image/png;base64,$(base64 < "{{attachments.0.path}}" | tr -d '\\n'))" > kept.bin`,
    "mock.png",
  ],
  ["text with other line ends", `tr -d '\\r' < "{{attachments.1.path}}" > kept.bin`, "crash.log"],
])("an attachment in a worktree as %s is sent back, and not published", async (_, bash, name) => {
  const world = await createWorld({
    github: true,
    scenario: [
      { job: "build", when: { attempt: 1 }, steps: [greet, { bash }] },
      { job: ["build", "repair"], steps: [{ bash: "rm kept.bin" }] },
    ],
  });
  const repo = await world.repo();
  const attachments = usersFiles(world, { "mock.png": "", "crash.log": "it broke\r\nbadly\r\n" });
  writeFileSync(attachments[0], PICTURE);

  expect(await world.run({ prompt: "Add a page like mock.png", attachments, noPlan: true })).toMatchObject({
    status: "done",
  });

  expect(world.agents()[1].brief.feedback.join()).toContain(`kept.bin holds the attachment ${name}`);
  expect(await repo.remote.files(repo.remote.pulls[0].head)).not.toHaveProperty(["kept.bin"]);
});

test("an attachment is committed if the user asked for that, or if the repo has it already", async () => {
  const steps = [{ bash: 'cp "{{attachments.0.path}}" logo.txt && git mv old.txt new.txt' }];
  const world = await createWorld({ github: true, scenario: [{ job: "build", steps }] });
  const repo = await world.repo({ files: { "old.txt": "tracked\n" } });
  const attachments = [...usersFiles(world, { "logo.txt": "our logo\n" }), join(repo.path, "old.txt")];

  const run = await world.run({ prompt: "Add logo.txt to the repo, and rename old.txt", attachments, noPlan: true });

  expect(run).toMatchObject({ status: "done", attachments: [{ mayBeCommitted: true }, { mayBeCommitted: false }] });
  expect(await repo.remote.files(repo.remote.pulls[0].head)).toMatchObject({
    "logo.txt": "our logo\n",
    "new.txt": "tracked\n",
  });
});

test("the user's later words allow a commit of an attachment, and forbid it again", async () => {
  const steps = [{ waitFor: "go" }, { bash: 'cp "{{attachments.0.path}}" logo.txt' }];
  const world = await createWorld({ scenario: [{ job: "build", steps }] });
  await world.repo();
  const { id } = await world.launch({ attachments: usersFiles(world, { "logo.txt": "our logo" }), noPlan: true });
  await world.waitForAgent({ job: "build" });
  const isAllowedAfter = async (text) =>
    (await world.sidecar.control(id, "tell", { text })).attachments[0].mayBeCommitted;

  expect(await isAllowedAfter("Commit logo.txt")).toBe(true);
  expect(await isAllowedAfter("Do not commit logo.txt")).toBe(false);
  expect(await isAllowedAfter("Commit logo.txt after all")).toBe(true);
  expect(await isAllowedAfter("Be quick")).toBe(true);
  world.release("go");

  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({ status: "done" });
});

test("gc keeps the attachments of work that can be continued, and deletes those of finished work", async () => {
  const world = await createWorld({
    scenario: [{ job: "build", steps: [{ write: { "{{runId}}.txt": "" } }, { waitFor: "go" }] }],
  });
  await world.repo();
  const [file] = usersFiles(world, { "notes.txt": "first" });
  const { id } = await world.launch({ attachments: [file], noPlan: true });
  await world.waitForAgent({ job: "build" });
  await world.sidecar.control(id, "stop");
  const [kept] = copiesOf(world);
  world.release("go");
  await world.run({ attachments: [file], noPlan: true });
  rmSync(file);

  await world.sidecar.post("/api/gc", { dryRun: true });
  expect(copiesOf(world)).toHaveLength(2);
  const report = await world.sidecar.post("/api/gc");
  expect(copiesOf(world)).toEqual([kept]);
  expect(report.kept).toContainEqual({ path: expect.stringContaining(kept), why: expect.stringContaining(id) });

  expect(await world.run({ from: id })).toMatchObject({ status: "done", attachments: [{ name: "notes.txt" }] });
  expect(readFileSync(world.agents().at(-1).brief.attachments[0].path, "utf8")).toBe("first");
});

test("a launch names the files in its text that agents will not see", async () => {
  const world = await createWorld();
  const repo = await world.repo({
    remote: "bare",
    files: { ".gitignore": "*.log\nout/\n.env\n", ".worktreeinclude": ".env\n", "src/a.txt": "a" },
  });
  await repo.commit({ "unpushed.md": "u" });
  const untracked = ["crash.log", "out/deep/report.html", "design/Screen Shot 1.png", "src/new.txt", "given.png"];
  await repo.write(Object.fromEntries([...untracked, ".env", "other/a.txt", "unnamed.txt"].map((path) => [path, "x"])));
  await world.sidecar.start();
  const prompt =
    `See crash.log:12, (${repo.path}/out/deep/report.html), Screen Shot 1.png, \`./new.txt\` and unpushed.md. ` +
    "Also given.png, .env, a.txt, src/a.txt, absent.txt and .git/config.";

  const { notices, attachments } = await world.sidecar.post("/api/runs/preview", {
    prompt,
    folders: [join(repo.path, "src")],
    attachments: [join(repo.path, "given.png")],
  });

  expect(notices).toContain(
    "app: src/new.txt, crash.log, out/deep/report.html, unpushed.md, design/Screen Shot 1.png are untracked, ignored " +
      "or otherwise not on main, so agents will not see them. --attach gives them to agents.",
  );
  expect(attachments).toEqual([{ name: "given.png", bytes: 1, mayBeCommitted: false }]);
  expect(copiesOf(world)).toEqual([]);
});
