import type { Site } from "../../agents/assignment.ts";
import type { FindingRow } from "../../store/ledger.ts";
import type { RepoRow } from "../../store/repo-rows.ts";
import { headline } from "../../text.ts";
import { changesBetween } from "../../workspace/diffs.ts";
import type { Context } from "../context.ts";

/** These keep a late tick's brief within twice the size of an early one. `graph_read` lists more of the ledger. */
const ROWS = 10;
const OPEN_PRS = 6;
const FILES = 20;
const TICKS = 3;

export const digestRow = ({ key, title, disposition, note, reason }: FindingRow) => ({
  key,
  title: headline(title, 100),
  disposition,
  why: disposition === "delivered" ? undefined : headline(note ?? reason ?? "", 300),
});

/** The files that each open run changes, by its commits, as of a quest's last digest. Each would cost a git process. */
const lastChanges = new WeakMap<Context, Map<string, string[]>>();

/** Runs whose change is not on the base yet: under way, awaiting approval, or in an open pull request. */
async function openWork(quest: Context) {
  const { id, store } = quest;
  const open = store.repos.prsOfChildren(id, "open").map(({ runId, pr }) => ({ runId, state: pr.url }));
  const live = store.work.liveChildren(id).map(({ id: runId, status }) => ({ runId, state: status }));
  const changes = new Map<string, string[]>();

  const filesIn = async ({ name, baseCommit, head }: RepoRow) => {
    if (!head) return [];
    const range = `${name} ${baseCommit} ${head}`;
    const files =
      lastChanges.get(quest)?.get(range) ??
      (await changesBetween(quest.repo(name).clone.git, baseCommit, head)).map(({ file }) => file);
    changes.set(range, files);
    return files;
  };
  const describe = async ({ runId, state }: { runId: string; state: string }) => {
    const files = (await Promise.all(store.repos.ofWork(runId).map(filesIn))).flat();
    const { title } = store.work.get(runId);
    return { title, state, files: files.slice(0, FILES), moreFiles: files.length > FILES || undefined };
  };

  const described = await Promise.all([...open, ...live].slice(-OPEN_PRS).map(describe));
  lastChanges.set(quest, changes);
  return described;
}

/** Adds a bounded account of the quest so far to a brief. */
export async function withDigest(quest: Context, site: Site): Promise<Site> {
  const { id, store } = quest;
  const ticks = store.quests.latestTicks(id, TICKS, { endedOnly: true });
  const digest = {
    ledger: store.ledger.latest(id, ROWS).map(digestRow),
    ledgerCounts: store.ledger.counts(id),
    openPrs: await openWork(quest),
    recentTicks: ticks.map(({ number, summary, nextReason }) => ({
      tick: number,
      summary: headline(summary, 300),
      questLeadSaid: headline(nextReason ?? "", 300),
    })),
  };
  return { ...site, extras: { ...site.extras, ...digest } };
}
