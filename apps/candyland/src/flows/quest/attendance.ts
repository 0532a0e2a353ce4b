import { isDeepStrictEqual } from "node:util";
import { isActive } from "@candyland/contracts";
import type { Heads } from "../../store/schema/columns.ts";
import type { WorkRow } from "../../store/work-rows.ts";
import type { Context } from "../context.ts";
import { answerChild, nextNews, type Vigil } from "../family.ts";
import { askLeadOrAbove } from "../leads.ts";
import { headsOf } from "../standing.ts";
import { settleItem } from "./items.ts";
import { freshStanding, sightNow } from "./outlook.ts";

const atWork = (runs: WorkRow[]) => runs.filter(({ status }) => isActive(status)).length;

/** Answers the runs' questions and takes in their endings, until the quest is ready to go on. */
async function attend(quest: Context, key: string, vigil: Omit<Vigil, "childIds">): Promise<void> {
  const childIds = () => [
    ...new Set(quest.store.ledger.withDisposition(quest.id, ["in-flight"]).flatMap(({ runId }) => runId ?? [])),
  ];
  for (let turn = 1; ; turn++) {
    const at = `${key}/${turn}`;
    const news = await nextNews(quest, at, { ...vigil, childIds });
    if (news.news === "ready") return;
    if (news.news === "ending") {
      await settleItem(quest, at, news.child);
    } else {
      const question = {
        ...news,
        text: `The run ${news.from} asks: ${news.question}`,
        sight: await sightNow(quest, at),
      };
      const answer = await askLeadOrAbove(quest, `${at}/decide`, "decide:quest-lead", question);
      await quest.execution.record(`${at}/answer`, () => answerChild(quest, news, answer));
    }
  }
}

/** Until fewer than `most` runs are at work, and fewer pull requests and approvals are open than the user allows. */
export function untilRoom(quest: Context, key: string, most: number): Promise<void> {
  const { id, store } = quest;
  const { maxOpenPrs } = quest.spec.quest;
  const isFull = (runs: WorkRow[]) => {
    if (maxOpenPrs === undefined) return false;
    const withOpenPr = store.repos.prsOfChildren(id, "open").map(({ runId }) => runId);
    return new Set([...runs.map((run) => run.id), ...withOpenPr]).size >= maxOpenPrs;
  };
  const message = `Open pull requests and approvals are at the limit of ${maxOpenPrs}. It goes on as you merge, close or reject them.`;
  return attend(quest, key, {
    isReady: (runs) => atWork(runs) < most && !isFull(runs),
    waitingFor: maxOpenPrs === undefined ? undefined : { code: "max-open-prs", message },
  });
}

/** Until each run has ended or waits for a person. */
export const untilRunsRest = (quest: Context, key: string): Promise<void> =>
  attend(quest, key, { isReady: (runs) => atWork(runs) === 0 });

export const untilRunsEnd = (quest: Context, key: string): Promise<void> =>
  attend(quest, key, { isReady: (runs) => runs.length === 0 });

export function untilBaseMoves(quest: Context, key: string, seen: Heads): Promise<void> {
  let present = seen;
  const refresh = async () => {
    present = headsOf(await freshStanding(quest));
  };
  return attend(quest, key, {
    isReady: () => !isDeepStrictEqual(present, seen),
    outwaitsBlocks: true,
    waitingFor: { code: "watching", message: "There is nothing to do until the base moves. Watching costs no tokens." },
    poll: { everyMs: quest.settings.prPollMs, refresh },
  });
}
