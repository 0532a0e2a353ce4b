import { messageOf } from "../../errors.ts";
import { openRepos, type RepoNeeds } from "../open-repos.ts";
import { endedBy } from "./unneeded-work.ts";

/**
 * By the id of their work, why pull requests that are on record as closed must count as open. Nothing polls a closed
 * one, so each is read now. One that cannot be read may have been reopened, and what is dropped never comes back.
 */
export async function reopenedPrs(deps: RepoNeeds, cutoff: string): Promise<Map<string, string>> {
  const reasons = new Map<string, string>();
  for (const { pr, work } of deps.store.prs.closed()) {
    if (!endedBy(work, cutoff) || (work.refsDroppedAt && work.transcriptsDroppedAt)) continue;
    const { spec, forge } = openRepos(deps, work);
    const hosted = spec.repos.find(({ name }) => name === pr.repo)?.hosted;
    if (!hosted) continue;
    try {
      const { state } = await forge.conversations.readPr(hosted, pr.number);
      if (state === "open") reasons.set(work.id, `${pr.url} is open`);
    } catch (error) {
      reasons.set(work.id, `${pr.url} may have been reopened, and cannot be read: ${messageOf(error)}`);
    }
  }
  return reasons;
}
