import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Clone } from "../clone/clone.ts";
import { readRegularText } from "../files/regular-file.ts";
import { replaceFile } from "../files/replace-file.ts";

/** git's list of the commits whose parents a shallow repository lacks. */
const BOUNDARY = "shallow";
/** In a worker's clone: the boundary that the sidecar last reported, and the commits that have since left it. */
const SIDECARS_BOUNDARY = "shallow-of-sidecar";
const DEEPENED = "shallow-deepened";

const listIn = ({ path }: Clone, file: string): string[] => readRegularText(join(path, file))?.match(/\w+/g) ?? [];

/** git takes a repository for shallow even if its list is empty. */
function writeList(folder: string, file: string, commits: string[]): void {
  if (commits.length === 0) rmSync(join(folder, file), { force: true });
  else replaceFile(join(folder, file), `${[...new Set(commits)].join("\n")}\n`);
}

export const boundaryOf = (clone: Clone): string[] => listIn(clone, BOUNDARY);

/** A repository that borrows the clone's objects must end its history at the same commits. */
export const copyBoundary = (clone: Clone, gitFolder: string): void =>
  writeList(gitFolder, BOUNDARY, boundaryOf(clone));

/** Adds the sidecar's boundary to that of a worker's clone. The old one stays until the history behind it has come. */
export function adoptBoundary(clone: Clone, commits: string[]): void {
  const deepened = listIn(clone, SIDECARS_BOUNDARY).filter((commit) => !commits.includes(commit));
  writeList(clone.path, DEEPENED, [...listIn(clone, DEEPENED), ...deepened]);
  writeList(clone.path, BOUNDARY, [...boundaryOf(clone), ...commits]);
  writeList(clone.path, SIDECARS_BOUNDARY, commits);
}

/** Whether the sidecar has more history behind this clone's commits, so that having one of them proves nothing. */
export const lacksHistory = (clone: Clone): boolean => existsSync(join(clone.path, DEEPENED));

/** Takes each commit whose parents have arrived out of the boundary. */
export async function deepen(clone: Clone): Promise<void> {
  const complete = new Set<string>();
  for (const commit of listIn(clone, DEEPENED)) {
    const withParents = ["--shallow-file", "", "rev-list", "--max-count=1", `${commit}^@`];
    if ((await clone.git.tryRun(withParents)).code === 0) complete.add(commit);
  }
  const boundary = boundaryOf(clone).filter((commit) => !complete.has(commit));
  writeList(clone.path, BOUNDARY, boundary);
  writeList(clone.path, DEEPENED, []);
}
