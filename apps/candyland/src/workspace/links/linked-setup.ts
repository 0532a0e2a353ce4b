import { join, posix } from "node:path";
import { Blocked } from "../../errors.ts";
import type { BuiltLibrary } from "./built-library.ts";
import { type LinkPlan, planLinks } from "./link-plan.ts";
import { linkStateOf, updateLinkState } from "./link-state.ts";
import { linkers, readManifests } from "./manifests.ts";
import { copySiblings } from "./sibling-copies.ts";
import { FailedCommand, foldersUpFrom, type WorkArea } from "./work-area.ts";

type SetupFailure = Pick<FailedCommand, "command" | "output">;

interface LinkedSetup {
  /** The path of the user's checkout of the consumer. */
  checkout: string;
  libraries: BuiltLibrary[];
  /** Whether the rewritten manifests and lockfiles stay, so that a check which installs again also gets the libraries. */
  keepsEdits: boolean;
  runCommands(): Promise<SetupFailure | undefined>;
}

/**
 * Runs the set-up commands with the manifests and lockfiles rewritten to name the libraries, so that it does not matter
 * which versions they ask for. Throws if the consumer would still load another copy of a library.
 */
export async function runLinkedSetup(area: WorkArea, setup: LinkedSetup): Promise<SetupFailure | undefined> {
  const { checkout, libraries, keepsEdits } = setup;
  const consumer = await readManifests(checkout, area.files);
  await copySiblings(area, consumer, libraries);
  const plans: LinkPlan[] = [];
  for (const linker of linkers) plans.push(await planLinks(linker, consumer, libraries));
  const due = plans.filter(({ manifests }) => manifests.length > 0);

  if (!keepsEdits) saveOriginals(area, due);
  try {
    for (const plan of due) await link(area, plan);
    const failure = await setup.runCommands();
    if (failure) return failure;
    for (const plan of due) await requireLinkedCopies(area, plan);
    for (const plan of keepsEdits ? [] : due) await configure(area, plan, true);
    return undefined;
  } catch (error) {
    if (!(error instanceof FailedCommand)) throw error;
    return { command: error.command, output: `${error.output}\n${WHILE_LINKING}` };
  } finally {
    await restoreOriginals(area);
  }
}

const WHILE_LINKING = "[Candyland ran this to link the unreleased code of the libraries that are repos of this work.]";

async function link(area: WorkArea, plan: LinkPlan): Promise<void> {
  const { linker, manifests } = plan;
  for (const { manifest, redirection } of manifests)
    await area.write(manifest.file, linker.rewrite(manifest.text, manifest.file, redirection));
  await configure(area, plan, false);
  for (const { manifest } of manifests) await linker.updateLockfile(area, manifest.folder);
}

async function configure(area: WorkArea, { linker, all }: LinkPlan, areManifestsRestored: boolean): Promise<void> {
  const { gitFolder } = area.worktree;
  const env = await linker.configure(area, all, areManifestsRestored);
  updateLinkState(gitFolder, { env: { ...linkStateOf(gitFolder).env, ...env } });
}

async function requireLinkedCopies(area: WorkArea, { linker, manifests }: LinkPlan): Promise<void> {
  for (const { manifest, packages } of manifests) {
    for (const linked of packages) {
      const other = await linker.otherCopy(area, manifest.folder, linked);
      if (other === undefined) continue;
      throw new Blocked(
        "link-failed",
        `After set-up, ${posix.join(posix.basename(area.path), manifest.file)} does not get this work's ${linked.name}, but ${other}. ` +
          "Its checks would test the wrong code. Set-up must install what that manifest names, and nothing else may pin the package " +
          `or replace the search path. Change "setup" or "verify" in .candyland.json, then resume.`,
      );
    }
  }
}

/** They are stored, so that an agent's edits to a manifest come back even if the work is killed during set-up. */
function saveOriginals(area: WorkArea, plans: LinkPlan[]): void {
  const files = plans.flatMap(({ linker, manifests }) =>
    manifests.flatMap(({ manifest: { file, folder } }) => [
      file,
      ...foldersUpFrom(folder).flatMap((above) => linker.lockfiles.map((name) => posix.join(above, name))),
    ]),
  );
  const originals = files.map((file) => [file, area.readBytes(file)?.toString("base64") ?? null]);
  updateLinkState(area.worktree.gitFolder, { originals: Object.fromEntries(originals) });
}

export async function restoreOriginals(area: WorkArea): Promise<void> {
  const { gitFolder } = area.worktree;
  const originals = Object.entries(linkStateOf(gitFolder).originals);
  for (const [file, bytes] of originals)
    await area.write(file, bytes === null ? undefined : Buffer.from(bytes, "base64"));
  if (originals.length > 0) updateLinkState(gitFolder, { originals: {} });
}

/** Takes away what an earlier link left outside the worktree's own files. */
export async function removeLinks(area: WorkArea): Promise<void> {
  updateLinkState(area.worktree.gitFolder, { env: {} });
  await area.write(join(area.around, ".cargo"), undefined);
}
