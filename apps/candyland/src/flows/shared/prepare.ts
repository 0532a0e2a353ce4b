import { idsOf, isUnderCampaign } from "../../lineage.ts";
import { together } from "../../together.ts";
import { RepoState, type RepoStates } from "../../workspace/repo-states.ts";
import type { Repo } from "../../workspace/workspaces.ts";
import type { Context } from "../context.ts";
import { campaignTip, catchUpWithBase } from "./delivery/campaign-branch.ts";

/** What work in this repo should start from now: the campaign's branch under a campaign, and otherwise the base. */
export function freshBase(context: Pick<Context, "work" | "workspaces" | "askForBase">, repo: Repo): Promise<string> {
  if (context.askForBase) return context.askForBase(repo.name);
  return isUnderCampaign(context.work) ? campaignTip(context, repo) : repo.branches.fetchBase();
}

/** The set-up and the checks that are in force in each repo now. It reads rows, so a flow must not branch on it. */
export const commandsInForce = ({ repos, store }: Context) =>
  repos.map(({ name, spec }) => ({ repo: name, setup: spec.setup, checks: (store.repo(name) ?? spec).checks }));

/**
 * Settles each repo's base and checks, and finds out whether signing works, before any token is spent.
 * Work that an earlier version of the flow began is picked up from its rows instead.
 */
export async function prepareRepos(context: Context): Promise<RepoStates> {
  const prepared = context.repos.map(async (repo) => [repo.name, await prepareRepo(context.scope("prepare"), repo)]);
  return Object.fromEntries(await together(prepared));
}

/** In a campaign of several repos the children find out, so that one repo does not block the others. */
const signsIn = ({ work, writable }: Context, { name }: Repo): boolean =>
  work.autonomyLevel !== "L1" && writable.includes(name) && (work.kind !== "campaign" || writable.length === 1);

function prepareRepo(context: Context, repo: Repo): Promise<RepoState> {
  const { store, spec, work } = context;
  const prepare = async () => {
    const row = store.repo(repo.name);
    if (row?.start) return { base: row.baseCommit, head: row.head ?? row.start, checks: row.checks };

    // What kept the base from being set up or checked may have been fixed by a new commit.
    const isAtBase = row?.trial?.problem && idsOf(work).campaignId && (await catchUpWithBase(context, repo));
    const base = await freshBase(context, repo);
    // A child must not be checked by a list that an earlier child has changed.
    const inherits = (isUnderCampaign(work) && !isAtBase) || repo.spec.proposed.includes("checks");
    const inherited = inherits ? repo.spec.checks : [];
    const named = [spec.verify, repo.spec.settings.verify, inherited].find((commands) => commands.length > 0);
    if (signsIn(context, repo)) await repo.requireSigning(base);
    // As at its launch, a subproject is not left out of a remote run because this machine lacks its program.
    const isForWorker = spec.remote && work.kind === "run" && !work.parentId;
    return { base, head: base, checks: named ?? (await repo.discoverChecks(base, { isForWorker })) };
  };
  return context.step(repo.name, RepoState, prepare, ({ base, checks }) =>
    store.updateRepo(repo.name, { baseCommit: base, checks }),
  );
}
