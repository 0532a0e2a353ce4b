import { type ChildState, type ChildSummary, isActive } from "@candyland/contracts";
import { z } from "zod";
import type { CampaignStore } from "../../../store/scoped/campaign-store.ts";
import type { CampaignContext } from "../../context.ts";
import { handleChildEvents } from "../../shared/children/events.ts";
import type { ChildQuestion, ChildRunner } from "../../shared/children/port.ts";
import { isCap } from "../../shared/endings.ts";
import type { VersionedIntentBrief } from "../../shared/evidence/commitments.ts";
import { skipDecision } from "../../shared/jobs/skip-decision.ts";
import { finishedRepos } from "../blocked-repos.ts";
import { askLeads } from "../planning/leads.ts";
import { changedSince, planChildren } from "../planning/plan.ts";
import {
  type Child,
  dependenciesOf,
  enterStage,
  lastToServe,
  readChildren,
  readIntentBrief,
  readTips,
} from "../state.ts";
import { launchReadyChildren } from "./launch.ts";

const REPLAN = "the campaign's unfinished work is then planned again, with your text as the reason";

/** The repos that a pass of review and delivery has dealt with, and what it has to say of the others. */
interface Settled {
  repos: string[];
  note?: string;
}

/**
 * Runs the planned children until none is left to run. On the way the leads answer them, and may plan again. If those
 * that are left are blocked, it returns as soon as a repo is finished that is not yet `settled`.
 */
export async function execute(campaign: CampaignContext, settled: Settled = { repos: [] }): Promise<void> {
  await enterStage(campaign, "Execute");
  let replans = 0;

  await handleChildEvents(campaign, async (iteration) => {
    const brief = await readIntentBrief(iteration);
    await launchReadyChildren(iteration, brief);
    const children = await readChildren(iteration);
    const launched = children.filter(({ state }) => state === "launched");
    if (launched.length === 0) return undefined;

    const hasOneReady = children.some(
      (child) => child.state === "pending" && dependenciesOf(child, children).every(({ state }) => state === "landed"),
    );
    const hasOneFinished = finishedRepos(campaign.writable, children).some((repo) => !settled.repos.includes(repo));
    const childWith = (id: string) => {
      const child = launched.find(({ childId }) => childId === id);
      if (!child) throw new Error(`${campaign.id} did not launch ${id}`);
      return child;
    };
    const mayReplan = replans < campaign.settings.replanAttempts;
    const replanFor = async (why: string | undefined) => {
      if (why === undefined) return;
      replans++;
      await replan(iteration.scope("replan"), brief, why);
    };

    return {
      childIds: () => launched.flatMap(({ childId }) => childId ?? []),
      // A child that waits for a person gives up its turn.
      isReady: (live) =>
        hasOneReady
          ? live.every(({ status }) => !isActive(status))
          : hasOneFinished && live.every(({ status }) => status === "blocked"),
      whenReady: hasOneReady ? "continue" : "return",
      note: settled.note,
      onEnded: (ended) => handleEnding(iteration.scope("ended"), childWith(ended.id), ended, mayReplan).then(replanFor),
      onQuestion: (question) => answerChild(iteration, childWith(question.from), question, mayReplan).then(replanFor),
    };
  });
}

const introduce = ({ planned: { key, kind, title, instruction } }: Child) =>
  `This is about the campaign's ${kind} "${title}" (key: ${key}). Its instruction:\n${instruction}\n\n`;

/** Returns the reason to plan again, if a lead gives one. */
async function answerChild(
  campaign: CampaignContext,
  child: Child,
  question: ChildQuestion,
  mayReplan: boolean,
): Promise<string | undefined> {
  const { replan: _childsOwn, ...childActions } = question.actions;
  const asking = campaign.scope("ask");
  // Near a cap the child would be stopped, and no new plan made.
  const offersReplan = mayReplan && !(await asking.readCap());
  const answer = await askLeads(asking, {
    text: `${introduce(child)}It asks: ${question.question}`,
    kind: question.kind,
    actions: {
      ...childActions,
      ...(offersReplan && { replan: `this ${child.planned.kind} is stopped, and ${REPLAN}` }),
    },
    contents: { states: await readTips(campaign) },
  });

  const isReplan = answer.action === "replan";
  await campaign.record("answer", () => {
    campaign.children.answer(question, answer);
    if (!isReplan) return;
    const message = `The ${answer.role} planned this work again: ${answer.text}`;
    campaign.children.stop(question.from, { code: "replanned", message });
    campaign.store.updateChild(child.id, { state: "replaced" });
  });
  if (!isReplan) return undefined;
  return `${child.planned.key} asked: ${question.question}\nIt was stopped. The ${answer.role}: ${answer.text}`;
}

/** Returns the reason to plan again, if the child failed and a lead gives one. */
async function handleEnding(
  campaign: CampaignContext,
  child: Child,
  ended: ChildSummary,
  mayReplan: boolean,
): Promise<string | undefined> {
  const state = stateAfter(ended, (await campaign.readCap()) !== null);
  const contents = { states: await readTips(campaign) };
  await campaign.record("save", () => campaign.store.updateChild(child.id, { state }));
  if (state !== "failed" || !mayReplan) return undefined;

  const failure = `${child.planned.key} failed: ${ended.reason?.message}`;
  if (await wasDropped(campaign, ended)) {
    await skipDecision(campaign, {
      question: failure,
      why: "A lead of the campaign had just chosen to drop this work.",
    });
    return undefined;
  }

  const { action, role, text } = await askLeads(campaign.scope("ask"), {
    text: introduce(child) + failure,
    actions: {
      replan: REPLAN,
      drop: "it and the children that need it are left out; the intent review will show what is missed",
    },
    contents,
  });
  // `askLeads` turns a `replan` into an `answer` if the brief's revision failed. The work is still planned again.
  return action === "replan" || action === "answer" ? `${failure}\nThe ${role}: ${text}` : undefined;
}

/** The reasons for which a child fails once a task, an item or an integration of its own is dropped. */
const AFTER_A_DROP = ["tasks-left-out", "items-blocked", "conflict", "checks-red"];

/** Whether the child failed by the last word of the campaign's leads, who could have planned again instead. */
function wasDropped(campaign: CampaignContext, { id, reason }: ChildSummary): Promise<boolean> {
  return campaign.step(
    "dropped",
    z.boolean(),
    () => campaign.children.answersTo(id).at(-1)?.action === "drop" && AFTER_A_DROP.includes(reason?.code ?? ""),
  );
}

/** Plans again for each commitment that is new, or that some child was to deliver and now will not. */
async function replan(campaign: CampaignContext, before: VersionedIntentBrief, why: string): Promise<void> {
  const children = await readChildren(campaign);
  const isCovered = (id: string) => {
    const serving = lastToServe(id, children);
    return serving.length > 0 && serving.every(({ state }) => state === "launched" || state === "landed");
  };
  const planFailure = await planChildren(campaign, {
    pick: (brief) =>
      brief.commitments.filter(
        (commitment) => !isCovered(commitment.id) || changedSince(before, brief).includes(commitment),
      ),
    feedback: [why],
  });
  if (!planFailure) return;
  const notice = `The old plan stands. ${planFailure.ending.reason?.message}`;
  await campaign.record("unplanned", () => campaign.store.addNotice(notice));
}

function stateAfter({ status, reason }: ChildSummary, isCapReached: boolean): ChildState {
  if (isCap(reason) || (status === "failed" && isCapReached)) return "cut";
  if (status === "stopped") return "skipped";
  return status === "failed" ? "failed" : "landed";
}

/** A campaign that was stopped never handled the endings of its last children. */
export function closeChildren(store: CampaignStore, children: ChildRunner): void {
  for (const { id, state, childId } of store.plannedChildren()) {
    if (state !== "pending" && state !== "launched") continue;
    store.updateChild(id, { state: childId ? stateAfter(children.status(childId), false) : "skipped" });
  }
}
