import { Charter } from "@candyland/contracts";
import type { RepoStates } from "../../workspace/repo-states.ts";
import type { QuestContext } from "../context.ts";
import { type Ended, failedWithoutReport } from "../shared/endings.ts";
import { escalateToParent } from "../shared/jobs/escalation.ts";
import { runReadOnlyJob } from "../shared/jobs/job.ts";
import { prepareRepos } from "../shared/prepare.ts";
import { whileTryingBase } from "../shared/trial/try-base.ts";
import { charterOfList } from "./task-list.ts";

/** The charter as it is now. The quest lead may have changed its strategy since the last reading. */
export const readCharter = (quest: QuestContext): Promise<Charter> =>
  quest.step("charter", Charter, () => Charter.parse(quest.store.charter()));

/** Has the charter written while the base is tried. */
export async function refineCharter(quest: QuestContext): Promise<Ended | undefined> {
  const states = await prepareRepos(quest);
  return (await whileTryingBase(quest, states, () => writeCharter(quest, states))).result;
}

/** Has the quest lead write the charter, unless there is one or the work is the user's list. */
async function writeCharter(quest: QuestContext, states: RepoStates): Promise<Ended | undefined> {
  const { store, spec } = quest;
  if (store.charter()) return undefined;

  const { scope, safety, stopWhen, tasks, against, pr } = spec.quest;
  if (tasks) return saveCharter(quest, charterOfList(quest));
  const outcome = await runReadOnlyJob(quest.scope("refine"), {
    job: "refine",
    purpose: "new-work",
    contents: { states },
    onEscalation: escalateToParent(quest),
    extras: {
      given: { scope, safety, stopWhen, verify: spec.verify },
      writableRepos: quest.writable,
      against,
      pr: pr?.number,
    },
  });
  return outcome.kind === "reported"
    ? saveCharter(quest, outcome.report)
    : failedWithoutReport(outcome, "no-charter", "The objective could not be refined.");
}

/** What the user gave stays binding. */
async function saveCharter(quest: QuestContext, draft: Charter): Promise<undefined> {
  const { scope = draft.scope, safety = draft.safety, stopWhen = draft.stopWhen } = quest.spec.quest;
  const verify = [...new Set([...quest.spec.verify, ...draft.verify])];
  await quest.record("refined", () => quest.store.addCharter({ ...draft, scope, safety, stopWhen, verify }));
}
