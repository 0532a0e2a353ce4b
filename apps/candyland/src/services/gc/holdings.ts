import { basename, join } from "node:path";
import type { GcReport } from "@candyland/contracts";
import type { Home } from "../../config/home.ts";
import type { Clone } from "../../workspace/clone/clone.ts";
import { namesIn, sizeOf, sizeOfAll } from "../../workspace/files/folders.ts";
import type { Git } from "../../workspace/git/git.ts";
import { packsOf } from "../../workspace/storage/object-files.ts";
import { gitFoldersOf } from "../../workspace/worktrees/git-folder.ts";
import { stateFolderOf } from "../../workspace/worktrees/state-folder.ts";
import type { Needs } from "../dependencies.ts";
import { sizeOfSavedRefs } from "./saved-refs.ts";
import { findTranscripts, sizeOfTranscripts, type TranscriptNeeds } from "./transcripts.ts";
import { type Mark, type ReopenedPrs, readGroups, unneededIn } from "./unneeded-work.ts";

const sum = (sizes: number[]) => sizes.reduce((total, bytes) => total + bytes, 0);

/** A folder's contents count even if the folder is a link to another disk. */
const contentsOf = (folder: string) => namesIn(folder).map((name) => join(folder, name));

/** What the home holds by kind, and what each flag of `gc` would free if it were given no age. */
export async function measureHome(
  deps: TranscriptNeeds & Needs<"clones">,
  home: Home,
  git: Git,
  reopened: ReopenedPrs,
): Promise<Pick<GcReport, "holds" | "droppable">> {
  const { store } = deps;
  const groups = readGroups(store, new Date().toISOString(), reopened);
  const everything = groups.flatMap(({ works }) => works);
  const unneededIds = (mark: Mark) => new Set(unneededIn(groups, mark).map(({ id }) => id));
  const transcripts = await findTranscripts(deps, everything);
  const inStore = sum(transcripts.map(({ storedBytes }) => storedBytes));
  const savedRefs = await sizeOfSavedRefs(deps, git, everything, unneededIds("refsDroppedAt"));
  const clones = await Promise.all(deps.clones.all(git).map(measureClone));
  const backups = contentsOf(home.store).filter((path) => basename(path).startsWith(`${basename(store.file)}.`));
  const counted = [home.store, home.clones, home.work, home.worktrees, home.attachments];

  const holds = {
    records: Math.max(0, store.bytes() - inStore),
    transcripts: inStore,
    conversations: sizeOfTranscripts(transcripts) - inStore,
    savedRefs: savedRefs.total,
    clones: Math.max(0, sum(clones.map(({ own }) => own)) - savedRefs.total),
    worktrees:
      (await sizeOfAll([home.work, home.worktrees].flatMap(contentsOf))) +
      sum(clones.map(({ worktrees }) => worktrees)),
    caches: sum(clones.map(({ caches }) => caches)),
    attachments: await sizeOfAll(contentsOf(home.attachments)),
    backups: await sizeOfAll(backups),
    other: await sizeOfAll(contentsOf(home.root).filter((path) => !counted.includes(path))),
  };

  const withTranscripts = unneededIds("transcriptsDroppedAt");
  const droppable = {
    transcripts: sizeOfTranscripts(transcripts.filter(({ work }) => withTranscripts.has(work.id))),
    savedRefs: savedRefs.droppable,
  };
  return { holds, droppable };
}

async function measureClone(clone: Clone) {
  const caches = await sizeOf(clone.cachesFolder);
  const worktrees = await sizeOfAll(gitFoldersOf(clone).flatMap((folder) => [folder, stateFolderOf(folder)]));
  const shared = sum(packsOf(clone).map(({ bytes, isShared }) => (isShared ? bytes : 0)));
  return { caches, worktrees, own: (await sizeOf(clone.path)) - caches - worktrees - shared };
}
