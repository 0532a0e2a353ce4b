import { existsSync } from "node:fs";
import { join } from "node:path";
import type { InitInput } from "@candyland/contracts";
import { runtimeNamed } from "../../../agents/runtime-lookup.ts";
import { REPO_SETTINGS_FILE } from "../../../config/settings/repo-settings.ts";
import { runtimesInUse } from "../../../config/settings/runtime-choice.ts";
import { badInput } from "../../../errors.ts";
import { sandboxNotice } from "../../../sandbox/availability.ts";
import { Git } from "../../../workspace/git/git.ts";
import type { Needs } from "../../dependencies.ts";
import type { Launch, Preflight } from "../preflight.ts";
import { skippedNotices } from "../repo/inspect-repo.ts";
import { choiceNotices } from "../runtimes.ts";

const INIT = { kind: "run", level: "L1", deliver: "branch", intent: "Find the repo's set-up and checks" } as const;

/** A run that finds a repo's set-up and checks. It starts an agent only if discovery finds none that work. */
export async function prepareInit(
  { clones, runtimes, workFolder }: Needs<"clones" | "runtimes" | "workFolder">,
  preflight: Preflight,
  { folder, ...input }: InitInput,
): Promise<Launch> {
  const launch = await preflight.check({ ...input, ...INIT, folders: [folder], needsAgents: false });
  const { settings } = launch.spec;
  // The agent may not be needed, so its runtime must only have a known name.
  for (const { runtime } of runtimesInUse(settings)) runtimeNamed(runtimes, runtime, settings);
  const git = new Git(workFolder, launch.env, settings.gitTimeoutMs);
  const notices = [choiceNotices(runtimes, settings, launch.env), sandboxNotice() ?? []].flat();
  for (const { name, path, gitDir, base, baseCommit } of launch.spec.repos) {
    const root = await clones.of(gitDir, git).rootAt(baseCommit);
    notices.push(...(await skippedNotices(name, root, launch.env)));
    // A new file in the checkout would hide the settings on the base.
    if (root.files.includes(REPO_SETTINGS_FILE) && !existsSync(join(path, REPO_SETTINGS_FILE)))
      throw badInput(`${base} has a ${REPO_SETTINGS_FILE} that your checkout lacks. Pull it first.`);
  }
  return {
    ...launch,
    preview: { ...launch.preview, notices },
    spec: { ...launch.spec, verifies: { commands: true } },
  };
}
