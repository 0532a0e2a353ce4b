import { messageOf } from "../../errors.ts";
import { openRepos, type RepoNeeds } from "../open-repos.ts";
import { endedBy, type ReopenedPrs } from "./unneeded-work.ts";

/**
 * Nothing polls a closed pull request, so those of work that ended by one of the `cutoffs` are read now. One that cannot
 * be read may have been reopened, and what is dropped never comes back.
 */
export async function reopenedPrs(deps: RepoNeeds, cutoffs: (string | undefined)[]): Promise<ReopenedPrs> {
  const reasons: ReopenedPrs = new Map();
  for (const { pr, work } of deps.store.prs.closed()) {
    const isOld = cutoffs.some((cutoff) => cutoff && endedBy(work, cutoff));
    if (!isOld || (work.refsDroppedAt && work.transcriptsDroppedAt)) continue;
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
