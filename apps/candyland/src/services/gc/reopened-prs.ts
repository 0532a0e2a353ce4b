import { openRepos, type RepoNeeds } from "../open-repos.ts";
import { endedBy } from "./unneeded-work.ts";

/**
 * The pull requests that are on record as closed and are open again, by the id of their work. Nothing polls a closed
 * one, so each is read now. If the forge cannot be asked, the record stands.
 */
export async function reopenedPrs(deps: RepoNeeds, cutoff: string): Promise<Map<string, string>> {
  const reopened = new Map<string, string>();
  for (const { pr, work } of deps.store.prs.closed()) {
    if (!endedBy(work, cutoff) || (work.refsDroppedAt && work.transcriptsDroppedAt)) continue;
    const { spec, forge } = openRepos(deps, work);
    const hosted = spec.repos.find(({ name }) => name === pr.repo)?.hosted;
    const present = hosted && (await forge.conversations.readPr(hosted, pr.number).catch(() => undefined));
    if (present?.state === "open") reopened.set(work.id, pr.url);
  }
  return reopened;
}
