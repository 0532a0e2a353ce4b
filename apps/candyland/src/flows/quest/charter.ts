import { Charter } from "@candyland/contracts";
import type { RepoStates } from "../../workspace/repo-states.ts";
import type { QuestContext } from "../context.ts";
import { type Ended, failedWithoutReport } from "../shared/endings.ts";
import { escalateToParent } from "../shared/jobs/escalation.ts";
import { runReadOnlyJob } from "../shared/jobs/job.ts";
import { prepareRepos } from "../shared/prepare.ts";
import { whileTryingBase } from "../shared/trial/try-base.ts";

/** The charter as it is now. The quest lead may have changed its strategy since the last reading. */
export const readCharter = (quest: QuestContext): Promise<Charter> =>
  quest.step("charter", Charter, () => Charter.parse(quest.store.charter()));

/** Has the charter written while the base is tried. */
export async function refineCharter(quest: QuestContext): Promise<Ended | undefined> {
  const states = await prepareRepos(quest);
  return (await whileTryingBase(quest, states, () => writeCharter(quest, states))).result;
}

/** Has the quest lead write the charter, unless there is one. What the user gave stays binding. */
async function writeCharter(quest: QuestContext, states: RepoStates): Promise<Ended | undefined> {
  const { store, spec } = quest;
  if (store.charter()) return undefined;

  const { scope, safety, stopWhen, tasks, against, pr } = spec.quest;
  const outcome = await runReadOnlyJob(quest.scope("refine"), {
    job: "refine",
    purpose: "new-work",
    contents: { states },
    onEscalation: escalateToParent(quest),
    extras: {
      given: { scope, safety, stopWhen, verify: spec.verify },
      writableRepos: quest.writable,
      tasks: tasks?.map(({ text }) => text),
      against,
      pr: pr?.number,
    },
  });
  if (outcome.kind !== "reported")
    return failedWithoutReport(outcome, "no-charter", "The objective could not be refined.");

  const own = outcome.report;
  const charter = {
    ...own,
    scope: scope ?? own.scope,
    safety: safety ?? own.safety,
    stopWhen: stopWhen ?? own.stopWhen,
    verify: [...new Set([...spec.verify, ...own.verify])],
  };
  await quest.record("refined", () => store.addCharter(charter));
  return undefined;
}
