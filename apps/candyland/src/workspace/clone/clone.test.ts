import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { Git } from "../git/git.ts";
import { Checkout } from "./checkout/checkout.ts";
import { checkoutRefsIn } from "./checkout/checkout-refs.ts";
import { Clones } from "./clones.ts";

test.for(["loose", "packed"])(
  "a checkout with %s refs is fetched only for a new commit, and its tags follow",
  async (refs) => {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), "clone-")));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const git = new Git(folder, { PATH: process.env.PATH, HOME: folder, GIT_CONFIG_NOSYSTEM: "1" }, 30_000);
    const path = join(folder, "app");
    await git.read(["init", "--initial-branch=main", path]);
    const checkout = new Checkout(path, git);
    async function asUser(...args) {
      await checkout.git.read(["-c", "user.name=User", "-c", "user.email=user@example.com", ...args]);
      if (refs === "packed") await checkout.git.read(["pack-refs", "--all"]);
      return checkout.git.read(["rev-parse", "HEAD"]);
    }
    const first = await asUser("commit", "--allow-empty", "--message=First");
    const clone = new Clones(join(folder, "clones"), join(folder, "worktrees")).of(join(path, ".git"), git);
    await clone.syncConfig(checkout, false, []);
    const fetches = vi.spyOn(clone.git, "online");
    const fetchBase = () => clone.fetchBase({ remote: null, base: "main", path });

    expect([await fetchBase(), await fetchBase()]).toEqual([first, first]);
    expect(fetches).toHaveBeenCalledTimes(1);

    await asUser("tag", "v1");
    await clone.syncConfig(checkout, false, []);
    expect(checkoutRefsIn(clone.path).get("refs/tags/v1")).toBe(first);

    const second = await asUser("commit", "--allow-empty", "--message=Second");
    expect([await fetchBase(), await fetchBase()]).toEqual([second, second]);
    expect(fetches).toHaveBeenCalledTimes(2);
  },
);
