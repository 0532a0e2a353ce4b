import { chmodSync, existsSync, lstatSync, readdirSync, readFileSync, readlinkSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { copyEdits, readUncommitted } from "../../../apps/candyland/src/workspace/clone/checkout/uncommitted.ts";
import { builds, discovers, finding, launchQuest, steers } from "../../flows/quests/scenario.ts";
import { createWorld } from "../../support/world.ts";
import { openWorkspace } from "../workspace.ts";

/** In the sandbox, no agent can reach the checkout. */
const WITHOUT_SANDBOX = { CANDYLAND_SANDBOX: "off" };

const lossesOf = ({ notices }) => notices.filter((notice) => notice.includes("were undone or overwritten"));
const wipes = ({ path }) => ({ bash: `cd "${path}" && git reset -q --hard && git clean -fdq` });

async function restore(world, work) {
  const [notice, ...others] = lossesOf(work);
  expect(others).toEqual([]);
  const { code, stderr } = await world.exec("sh", ["-c", notice.split("\n")[1]], { cwd: world.folder });
  expect(code, stderr).toBe(0);
}

test("edits that an agent wipes from the checkout are named, and the notice's command restores them", async () => {
  const world = await createWorld({ env: WITHOUT_SANDBOX });
  const repo = await world.repo({ name: "it's mine", remote: "bare", files: { a: "a\n", b: "b\n", c: "c\n" } });
  await repo.write({ b: "staged\n", added: "added\n" });
  await repo.git("add", "b", "added");
  await repo.write({ a: "unstaged\r\n", b: "staged, then edited\n", 'new/"o\ndd"': "", "run.sh": "", c: "kept\n" });
  await repo.write({ "huge.bin": "x".repeat(21 * 1024 * 1024) });
  await repo.asUser(() => symlinkSync("a", join(repo.path, "link")));
  await repo.asUser(() => chmodSync(join(repo.path, "run.sh"), 0o755));
  const state = () => repo.git("status", "--porcelain=v2", "--untracked-files=all", "--", ":!huge.bin");
  const read = (file) => readFileSync(join(repo.path, file), "utf8");
  const before = await state();
  repo.allowChanges();
  const keepsOne = { bash: `echo kept > "${repo.path}/c"` };
  world.setScenario([{ job: "build", steps: [wipes(repo), keepsOne, { write: { work: "" } }] }]);

  const run = await world.run({ noPlan: true });

  const [text, command] = lossesOf(run)[0].split("\n");
  expect(text).toContain('ran: a, added, b, huge.bin, link, new/"o\\ndd", run.sh.');
  expect(text).toContain("20 MB each and 100 MB in all, so it lacks huge.bin.");
  expect((await world.detritus(["status", run.id])).stdout).toContain(command);
  await repo.write({ c: "edited since\n" });
  await restore(world, run);
  expect(await state()).toBe(before);
  expect(["a", "b", "c"].map(read)).toEqual(["unstaged\r\n", "staged, then edited\n", "edited since\n"]);
  expect([readlinkSync(join(repo.path, "link")), lstatSync(join(repo.path, "run.sh")).mode & 0o100]).toEqual([
    "a",
    0o100,
  ]);
});

test("a quest that is stopped while its coder works tells how to restore what that coder wiped", async () => {
  const world = await createWorld({ env: WITHOUT_SANDBOX });
  const repo = await world.repo();
  await repo.write({ "README.md": "mine\n" });
  repo.allowChanges();
  world.setScenario([discovers(1, finding("a")), steers(), builds("a", wipes(repo), { waitFor: "never" })]);
  const { id } = await launchQuest(world);
  await world.waitForAgent({ waitingFor: "never" });

  await world.sidecar.control(id, "stop");

  await expect.poll(async () => lossesOf(await world.sidecar.record(id)), { timeout: 60_000 }).toHaveLength(1);
  await restore(world, await world.sidecar.record(id));
  expect(readFileSync(join(repo.path, "README.md"), "utf8")).toBe("mine\n");
});

test("edits that the user commits while an agent works are not called lost", async () => {
  const world = await createWorld({
    env: WITHOUT_SANDBOX,
    scenario: [{ job: "build", steps: [{ waitFor: "go" }, { write: { work: "" } }] }],
  });
  const repo = await world.repo();
  await repo.write({ "README.md": "mine\n", staged: "" });
  await repo.git("add", "staged");
  const { id } = await world.launch({ noPlan: true });
  await world.waitForAgent({ waitingFor: "go" });

  await repo.commit({});
  world.release("go");

  const { notices } = await world.sidecar.waitForStatus(id, "done");
  expect(notices.filter((notice) => notice.includes(repo.path))).toEqual([]);
});

test("copying the edits writes nothing to the user's repository, also where a filter would", async () => {
  const world = await createWorld({ env: WITHOUT_SANDBOX });
  const app = await world.repo({ files: { ".gitattributes": "*.bin filter=noting\n" } });
  await app.write({ "staged.txt": "staged\n", "new.bin": "new\n" });
  await app.git("add", "staged.txt");
  await app.git("config", "filter.noting.clean", `touch ${app.path}/.git/filtered; cat`);
  const { repo, spec } = await openWorkspace(world, app.path);
  const gitFiles = () =>
    readdirSync(spec.gitDir, { recursive: true }).map((file) => [file, lstatSync(join(spec.gitDir, file)).size]);
  await app.write({ "staged.txt": "staged after the clone was made\n" });
  await app.git("add", "staged.txt");
  const before = gitFiles();

  const { edits } = await readUncommitted(repo.checkout);
  const copied = await copyEdits(repo.checkout, spec.gitDir, repo.clone, edits);

  expect(gitFiles()).toEqual(before);
  expect(existsSync(join(spec.gitDir, "filtered"))).toBe(false);
  const { staged } = copied.find(({ path }) => path === "staged.txt").copies;
  expect(await repo.clone.git.read(["cat-file", "blob", staged.hash])).toBe("staged after the clone was made");
});
