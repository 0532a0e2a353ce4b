import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import { Branches } from "../../../apps/candyland/src/workspace/git/branches.ts";
import { squash } from "../../../apps/candyland/src/workspace/git/publishing/publishable-commits.ts";
import { createWorld } from "../../support/world.ts";
import { hasGit, openWorkspace } from "../workspace.ts";

const script = (body: string) => `#!/bin/sh\n${body}\n`;
const settings = (values) => ({ ".candyland.json": JSON.stringify(values) });

describe("a post-checkout hook", () => {
  test("runs as for a new worktree, and nothing that it writes gets into the change", async () => {
    const world = await createWorld();
    const app = await world.repo({ files: { ".gitignore": "ignored.txt\n" } });
    const body = 'echo "$@" > made.txt; echo x > ignored.txt; mkdir -p gen; echo x > gen/a; echo stamp >> README.md';
    await app.write({ ".git/hooks/post-checkout": script(body) });
    const { base, build, check, changesIn } = await openWorkspace(world, app.path);

    const { worktree, commit } = await build({ "a.txt": "a\n" });

    expect(readFileSync(join(worktree.path, "made.txt"), "utf8")).toBe(`${"0".repeat(40)} ${base} 1\n`);
    expect(await changesIn(commit)).toEqual(["a.txt"]);
    expect(await check(commit, ["cat made.txt ignored.txt gen/a"])).toMatchObject([{ status: "green" }]);
  });

  test("makes its files anew for each commit, also in a worktree that is reused or keeps its install", async () => {
    const world = await createWorld();
    const files = { schema: "1\n", ...settings({ setup: "mkdir -p node_modules/a", verify: "cmp schema generated" }) };
    const app = await world.repo({ files });
    await app.write({ ".git/hooks/post-checkout": script("cat schema >> generated") });
    const { base, build, check, checkTask } = await openWorkspace(world, app.path);

    const results = [
      ...(await check(base)),
      ...(await check(base, ["cmp generated schema"])),
      ...(await checkTask((await build({ schema: "2\n" })).commit)),
      ...(await check((await build({ schema: "3\n" })).commit)),
    ];

    expect(results.map(({ status }) => status)).toEqual(["green", "green", "green", "green"]);
  });

  test("cannot write to the checkout, and its failure is named when a check fails", async () => {
    const world = await createWorld();
    const app = await world.repo();
    await app.write({ ".git/hooks/post-checkout": script(`touch ${app.path}/escaped && touch made.txt`) });
    const { base, check } = await openWorkspace(world, app.path);

    const [unaffected, affected] = await check(base, ["true", "test -e made.txt"]);

    expect(existsSync(join(app.path, "escaped"))).toBe(false);
    expect(unaffected.status).toBe("green");
    expect(affected.output).toMatch(/post-checkout hook failed.*Read-only file system/s);
  });

  test.for([
    '$(git worktree list --porcelain | sed -n "1s/^worktree //p")',
    '$(dirname "$(git rev-parse --path-format=absolute --git-common-dir)")',
  ])("finds the checkout as %s, but may not link to its dependencies", async (checkout) => {
    const world = await createWorld();
    const app = await world.repo({ name: "my app", files: { ".gitignore": ".env\nnode_modules\n" } });
    const isWorktree = '[ "$(git rev-parse --git-dir)" != "$(git rev-parse --git-common-dir)" ]';
    const body = `${isWorktree} && main="${checkout}" && cp "$main/.env" . && ln -s "$main/node_modules" .`;
    await app.write({ ".git/hooks/post-checkout": script(body), ".env": "A=1\n", "node_modules/a": "" });
    const { base, check } = await openWorkspace(world, app.path);

    expect(await check(base, ["grep A=1 .env && test ! -e node_modules"])).toMatchObject([{ status: "green" }]);
  });

  test("that needs the dependencies runs again after set-up", async () => {
    const world = await createWorld();
    const app = await world.repo({ files: settings({ setup: "echo tool > installed" }) });
    await app.write({ ".git/hooks/post-checkout": script("cp installed made.txt") });
    const { build, check, changesIn } = await openWorkspace(world, app.path);

    const { commit } = await build({ "a.txt": "a\n" });

    expect(await changesIn(commit)).toEqual(["a.txt"]);
    expect(await check(commit, ["test -e made.txt"])).toMatchObject([{ status: "green" }]);
  });
});

const runsConfiguredHooks = hasGit("2.54");

/** A world would otherwise prefer a git that is beside Node. */
const withThatGit = { env: { PATH: process.env.PATH } };

async function configure(app, name: string, event: string, command: string) {
  await app.git("config", `hook.${name}.event`, event);
  await app.git("config", `hook.${name}.command`, command);
}

test("a hook in git's config runs on each commit exactly if the user's git would run it", async () => {
  const world = await createWorld(withThatGit);
  const app = await world.repo();
  await configure(app, "first", "commit-msg", "echo First >>");
  await configure(app, "off", "commit-msg", "echo Off >>");
  await app.git("config", "hook.off.enabled", "false");
  await app.git("commit", "--allow-empty", "--message=Work");
  const expected = (await app.git("log", "-1", "--format=%B")).trim();
  const { repo, base, build } = await openWorkspace(world, app.path);

  const working = await build({ "a.txt": "a\n" });
  const request = {
    head: working.commit,
    parents: [base],
    branch: "work",
    message: "Work",
    otherMessages: async () => [],
  };
  const published = await squash(repo, request);

  expect(expected).toBe(runsConfiguredHooks ? "Work\nFirst" : "Work");
  for (const { commit } of [working, published])
    expect((await repo.clone.git.read(["log", "-1", "--format=%B", commit])).trim()).toBe(expected);
});

describe("hooks in git's config", () => {
  beforeEach(({ skip }) => skip(!runsConfiguredHooks, "These need git 2.54 or later."));

  test("every pre-push hook gets git's input, and any of them can refuse", async () => {
    const world = await createWorld(withThatGit);
    const app = await world.repo({ remote: "bare" });
    await configure(app, "guard", "pre-push", `sh -c 'echo "configured $0 $(cut -d" " -f3)"; exit 1'`);
    await app.write({ ".git/hooks/pre-push": script('echo "file $1 $(cut -d" " -f3)"') });
    const { repo, build } = await openWorkspace(world, app.path);

    await expect(new Branches(repo).push("origin", (await build({ a: "" })).commit, "work")).rejects.toThrow(
      "configured origin refs/heads/work\nfile origin refs/heads/work",
    );
  });

  test("a configured post-checkout hook runs, and no configured hook runs in the clone", async () => {
    const world = await createWorld(withThatGit);
    const app = await world.repo({ remote: "bare" });
    await configure(app, "generate", "post-checkout", "echo > made.txt");
    await configure(app, "refs", "reference-transaction", "test -e README.md && true");
    const { base, check } = await openWorkspace(world, app.path);

    expect(await check(base, ["test -e made.txt"])).toMatchObject([{ status: "green" }]);
  });
});
