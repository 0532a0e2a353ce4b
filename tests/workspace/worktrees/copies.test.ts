import { existsSync, lstatSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createWorld } from "../../support/world.ts";
import { openWorkspace } from "../workspace.ts";

test("a .worktreeinclude is read as editors save it, and no copied link leads back to the checkout", async () => {
  const world = await createWorld();
  const app = await world.repo({ files: { ".gitignore": ".env*\n*.link\n" } });
  await app.write({
    ".worktreeinclude": "\uFEFF.env \r\n# links\r\n  *.link\r\n",
    ".env": "A=1\n",
    ".env.real": "B=2\n",
  });
  const links = { "near.link": ".env", "uncopied.link": ".env.real", "absolute.link": join(app.path, ".env") };
  await app.asUser(() => Object.entries(links).map(([name, target]) => symlinkSync(target, join(app.path, name))));
  const { build, changesIn } = await openWorkspace(world, app.path);

  const { worktree, commit } = await build({ ".gitignore": null });

  const copies = Object.keys(links).map((name) => join(worktree.path, name));
  expect(copies.map((copy) => readFileSync(copy, "utf8"))).toEqual(["A=1\n", "B=2\n", "A=1\n"]);
  expect(copies.map((copy) => lstatSync(copy).isSymbolicLink())).toEqual([true, false, false]);
  expect(existsSync(join(worktree.path, ".env.real"))).toBe(false);
  expect(await changesIn(commit)).toEqual([".gitignore"]);
});

test("a .worktreeinclude that matches nothing is pointed out, and one in UTF-16 is refused", async () => {
  const world = await createWorld();
  const app = await world.repo({ files: { ".worktreeinclude": ".env\n" } });
  const { notices } = await openWorkspace(world, app.path);
  expect(notices).toEqual(["app: .worktreeinclude matches no untracked file in your checkout."]);

  await app.asUser(() => writeFileSync(join(app.path, ".worktreeinclude"), "\uFEFF.env\n", "utf16le"));
  await expect(openWorkspace(world, app.path)).rejects.toThrow(".worktreeinclude: is not UTF-8 text");
});

test("a file that .gitignore un-ignores is never committed by being copied", async () => {
  const world = await createWorld();
  const app = await world.repo({ files: { ".gitignore": ".env*\n!.env.example\n", ".worktreeinclude": ".env*\n" } });
  await app.write({ ".env": "A=1\n", ".env.example": "A=\n" });
  const { build, changesIn } = await openWorkspace(world, app.path);

  expect(await changesIn((await build({ "a.txt": "a\n" })).commit)).toEqual(["a.txt"]);
});
