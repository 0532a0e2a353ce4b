import { Charter } from "@candyland/contracts";
import { consult } from "../consult.ts";
import type { Context } from "../context.ts";
import { type Ended, failedFor } from "../endings.ts";
import { parentAnswering } from "../leads.ts";
import { prepare } from "../prepare.ts";
import { checksOf } from "../standing.ts";

/** The charter as it stands. The quest lead may have changed its strategy since the last reading. */
export const readCharter = (quest: Context, key: string): Promise<Charter> =>
  quest.step(`${key}/charter`, Charter, () => Charter.parse(quest.store.quests.find(quest.id)?.charter));

/** Has the quest lead settle the charter, unless the rows hold one. What the user gave stays binding. */
export async function refine(quest: Context): Promise<Ended | undefined> {
  const { id, store, spec, execution } = quest;
  if (store.quests.find(id)) return undefined;

  const { scope, safety, stopWhen, tasks, against, pr } = spec.quest;
  const given = { scope, safety, stopWhen, verify: spec.verify };
  const standing = await prepare(quest);
  const outcome = await consult(quest, "refine", {
    job: "refine",
    purpose: "new-work",
    sight: { standing },
    superior: parentAnswering(quest),
    extras: {
      given,
      writableRepos: quest.writable,
      checks: checksOf(standing),
      tasks: tasks?.map(({ text }) => text),
      against,
      pr: pr?.number,
    },
  });
  if (outcome.kind !== "reported") return failedFor(outcome, "no-charter", "The objective could not be refined.");

  const own = outcome.report;
  const charter = {
    ...own,
    scope: scope ?? own.scope,
    safety: safety ?? own.safety,
    stopWhen: stopWhen ?? own.stopWhen,
    verify: [...new Set([...spec.verify, ...own.verify])],
  };
  await execution.record("refine/settled", () => {
    store.quests.insert({ workId: id, charter });
    execution.emit({ kind: "quest.refined", data: charter });
  });
  return undefined;
}
