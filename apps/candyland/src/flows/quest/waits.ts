import { isDeepStrictEqual } from "node:util";
import { isActive, Reason } from "@candyland/contracts";
import type { TickRow } from "../../store/scoped/quest-store.ts";
import { headsOf } from "../../workspace/repo-states.ts";
import type { QuestContext } from "../context.ts";
import { type ChildWait, handleChildEvents } from "../shared/children/events.ts";
import type { ChildQuestion, ChildStatus } from "../shared/children/port.ts";
import { askLeadOrParent } from "../shared/jobs/escalation.ts";
import { freshStates, readFreshStates } from "./base.ts";
import { settleItem } from "./items.ts";

/** Until fewer than `most` runs are active, and fewer pull requests and approvals are open than the user allows. */
export function untilRoom(quest: QuestContext, most: number, isLastTick = false): Promise<void> {
  const { maxOpenPrs } = quest.spec.quest;
  const isFull = (runs: ChildStatus[]) => {
    if (maxOpenPrs === undefined) return false;
    const withOpenPr = quest.store.openPrs().map(({ runId }) => runId);
    return new Set([...runs.map((run) => run.id), ...withOpenPr]).size >= maxOpenPrs;
  };
  const message = `Open pull requests and approvals are at the limit of ${maxOpenPrs}. It goes on as you merge, close or reject them.`;
  return handleRuns(quest, {
    isLastTick,
    isReady: (runs) => (countActive(runs) < most && !isFull(runs)) || isWindingDown(quest),
    waitingFor: maxOpenPrs === undefined ? undefined : { code: "max-open-prs", message },
    needsApprovals: true,
  });
}

/** Until each run has ended or waits for a person. */
export const untilNoRunIsActive = (quest: QuestContext, isLastTick: boolean): Promise<void> =>
  handleRuns(quest, { isLastTick, isReady: (runs) => countActive(runs) === 0 });

/** New words get a tick, even from a quest that had nothing more to do. A rework is only for the runs that waited. */
export const wasToldSince = ({ store }: QuestContext, { heard }: TickRow): boolean =>
  store.told
    .all()
    .slice(heard)
    .some(({ kind }) => kind === "tell");

export const untilRunsEnd = (quest: QuestContext, last: TickRow): Promise<void> =>
  handleRuns(quest, { isLastTick: true, isReady: (runs) => runs.length === 0 || wasToldSince(quest, last) });

/** Gives the reason if the deadline came first. */
export async function untilBaseMoves(quest: QuestContext, last: TickRow): Promise<Reason | null> {
  let present = last.heads;
  const refresh = async () => {
    present = headsOf(await freshStates(quest));
  };
  await handleRuns(quest, {
    isReady: () => !isDeepStrictEqual(present, last.heads) || wasToldSince(quest, last) || isWindingDown(quest),
    ignoresBlocked: true,
    waitingFor: { code: "watching", message: "There is nothing to do until the base moves. Watching costs no tokens." },
    poll: { everyMs: quest.settings.prPollMs, refresh },
  });
  return quest.step("deadline", Reason.nullable(), () => quest.reachedDeadline() ?? null);
}

/** No new work starts any more, so there is nothing to wait for. */
const isWindingDown = (quest: QuestContext) => quest.reachedDeadline() !== undefined;

const countActive = (runs: ChildStatus[]) => runs.filter(({ status }) => isActive(status)).length;

interface RunsWait extends Omit<ChildWait, "childIds"> {
  /** Whether the quest is to end once these runs have. */
  isLastTick?: boolean;
}

/** Answers the runs' questions and handles their endings, until the quest is ready to go on. */
function handleRuns(quest: QuestContext, { isLastTick = false, ...wait }: RunsWait): Promise<void> {
  return handleChildEvents(quest, (iteration) => ({
    ...wait,
    childIds: () => [...new Set(quest.store.findings(["in-flight"]).flatMap(({ runId }) => runId ?? []))],
    onEnded: (run) => settleItem(iteration, run, isLastTick),
    onQuestion: (question) => answerRun(iteration, question),
    whenReady: "return",
  }));
}

async function answerRun(quest: QuestContext, question: ChildQuestion): Promise<void> {
  const answer = await askLeadOrParent(quest.scope("decide"), "decide:quest-lead", {
    ...question,
    text: `The run ${question.from} asks: ${question.question}`,
    contents: { states: await readFreshStates(quest) },
  });
  await quest.record("answer", () => quest.children.answer(question, answer));
}
