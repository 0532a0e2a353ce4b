import { together } from "../engine/execution.ts";
import type { Repo } from "../workspace/repo.ts";
import { freshBase } from "./campaign-branch.ts";
import type { Context } from "./context.ts";
import { Footing, type Standing } from "./standing.ts";

/**
 * Fixes each repo's base and checks, and finds out whether set-up and signing work, before any token is spent.
 * Work that an earlier version of the flow began is picked up from its rows instead.
 */
export async function prepare(run: Context): Promise<Standing> {
  const prepared = await together(run.repos.map(async (repo) => [repo.name, await prepareRepo(run, repo)]));
  return Object.fromEntries(prepared);
}

function prepareRepo(run: Context, repo: Repo) {
  const effect = async () => {
    const row = run.store.repos.ofWork(run.id).find(({ name }) => name === repo.name);
    if (row?.start) return { base: row.baseCommit, head: row.head ?? row.start, checks: row.checks };

    const base = await freshBase(run, repo);
    // A child must not be checked by a list that an earlier child has changed.
    const inherited = run.work.campaignId ? repo.spec.checks : [];
    const named = [run.spec.verify, repo.spec.settings.verify, inherited].find((commands) => commands.length > 0);
    if (run.work.autonomyLevel !== "L1") {
      await repo.requireSigning(base);
      await run.checker(repo, base).requireSetup(base);
    }
    return { base, head: base, checks: named ?? (await repo.discoverChecks(base)) };
  };
  return run.step(`prepare/${repo.name}`, Footing, effect, ({ base, checks }) =>
    run.store.repos.update(run.id, repo.name, { baseCommit: base, checks }),
  );
}
