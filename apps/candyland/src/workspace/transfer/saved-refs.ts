import { ObjectId } from "../../text/object-id.ts";
import type { Clone } from "../clone/clone.ts";
import { readRef, refsOf } from "../git/reading/ref-files.ts";
import { RefName } from "./names.ts";

/** Commits by the full names of their refs. */
type SavedRefs = Record<string, string>;

const prefixOf = (workId: string) => `refs/candyland/${workId}/`;

/** Whether `Clone.keep` could have made the ref for a task of this work. Such a ref can displace no other. */
function isOfTask(workId: string, [ref, commit]: [string, string]): boolean {
  const isWellFormed = RefName.safeParse(ref).success && ObjectId.safeParse(commit).success;
  const name = ref.startsWith(prefixOf(workId)) ? ref.slice(prefixOf(workId).length) : "";
  return isWellFormed && name.match(/^task-[^/]+\/(?:stash\/)?(\w+)$/)?.[1] === commit.slice(0, 12);
}

/** The refs that keep the attempts at a work's tasks. Briefs and messages name them. */
export async function savedRefsOf(clone: Clone, workId: string): Promise<SavedRefs> {
  return Object.fromEntries([...refsOf(clone.path, [prefixOf(workId)])].filter((ref) => isOfTask(workId, ref)));
}

/** Makes the refs that `savedRefsOf` found in another clone. Their commits must have arrived. */
export async function restoreSavedRefs(clone: Clone, workId: string, refs: SavedRefs): Promise<void> {
  const foreign = Object.entries(refs).find((ref) => !isOfTask(workId, ref));
  if (foreign) throw new Error(`${JSON.stringify(foreign[0])} is not a ref of a task of ${workId}.`);
  await addRefs(clone, refs);
}

/** Keeps commits from garbage collection, and makes them haves for the next transfer. */
export function keepReceived(clone: Clone, workId: string, commits: string[]): Promise<void> {
  const refs = commits.map((commit) => [`${prefixOf(workId)}received/${commit.slice(0, 12)}`, commit]);
  return addRefs(clone, Object.fromEntries(refs));
}

async function addRefs({ git, path }: Clone, refs: SavedRefs): Promise<void> {
  const added = Object.entries(refs).filter(([ref]) => !readRef(path, ref));
  if (added.length === 0) return;
  const input = added.map(([ref, commit]) => `update ${ref} ${commit}\n`).join("");
  await git.read(["update-ref", "--stdin"], { input });
}
