import { Blocked } from "../../errors.ts";
import type { Clone } from "../clone/clone.ts";
import { DENY_PUSHES } from "../clone/push-guard.ts";
import type { ConfigEntry } from "../git/config.ts";
import { type Git, outputOf } from "../git/git.ts";

const UPDATE = ["submodule", "update", "--init", "--recursive", "--force", "--quiet"];

/** Checks out a worktree's submodules. One that the user has not checked out either may fail, and then stays empty. */
export async function checkOutSubmodules(git: Git, clone: Clone): Promise<void> {
  const config: ConfigEntry[] = [["include.path", clone.transportConfig]];
  await clone.queues.maintenance.add(async () => {
    if ((await git.tryRun(UPDATE, { config })).code === 0) return;
    const usersKeys = (await clone.git.settings()).map(({ key }) => key);
    for (const { name, path } of await submodulesIn(git)) {
      const args = [...UPDATE, "--", `:(literal)${path}`];
      const isNeeded = usersKeys.includes(`submodule.${name}.url`);
      const result = await (isNeeded ? git.online(args, { config }) : git.tryRun(args, { config }));
      if (isNeeded && result.code !== 0)
        throw new Blocked("setup-failed", `The submodule ${path} could not be checked out: ${outputOf(result)}`);
    }
  });
  await git.read(["submodule", "--quiet", "foreach", "--recursive", "git", "config", ...DENY_PUSHES]);
}

async function submodulesIn(git: Git): Promise<{ name: string; path: string }[]> {
  const listing = await git.readIfAny(["config", "-z", "--file", ".gitmodules", "--get-regexp", "\\.path$"]);
  const entries = (listing ?? "").matchAll(/submodule\.([^\n]+)\.path\n([^\0]+)\0/g);
  return [...entries].map(([, name = "", path = ""]) => ({ name, path }));
}
