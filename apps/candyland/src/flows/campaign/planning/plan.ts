import type { CampaignPlan, Commitment } from "@candyland/contracts";
import { z } from "zod";
import type { WorkspaceContents } from "../../../workspace/repo-states.ts";
import type { CampaignContext } from "../../context.ts";
import { type Ended, failedWithoutReport } from "../../shared/endings.ts";
import type { VersionedIntentBrief } from "../../shared/evidence/commitments.ts";
import { graphProblems } from "../../shared/graph.ts";
import { unsettled } from "../../shared/jobs/escalation.ts";
import { type EndedByLead, type EscalationHandler, runReadOnlyJob } from "../../shared/jobs/job.ts";
import { unknownNames } from "../../shared/jobs/report-problems.ts";
import { type Child, readChildren, readIntentBrief, readTips } from "../state.ts";
import { passGate } from "./gate.ts";
import { askLeads } from "./leads.ts";

interface PlanRequest {
  /** Which commitments of the brief in force this plan must deliver. */
  pick(brief: VersionedIntentBrief, children: Child[]): Commitment[];
  feedback: string[];
  /** Whether a plan without children is refused. */
  needsChild?: boolean;
}

/** Has the campaign lead plan children, which replace those not yet launched once the plan has passed its gate. */
export async function planChildren(campaign: CampaignContext, request: PlanRequest): Promise<Ended | undefined> {
  const first = await readIntentBrief(campaign);
  let { pick, feedback } = request;

  for (let revisions = 0; ; revisions++) {
    const mayRevise = revisions < campaign.settings.replanAttempts;
    const result = await planOnce(campaign.scope(`plan-${revisions + 1}`), { ...request, pick, feedback }, mayRevise);
    if (result.kind !== "ended-by-lead") return result.kind === "ended" ? result : undefined;

    feedback = [...feedback, `The intent lead has revised the Intent Brief: ${result.decision.text}`];
    pick = (brief, children) => [...new Set([...request.pick(brief, children), ...changedSince(first, brief)])];
  }
}

/** The commitments of `brief` that `earlier` did not have in just that form. */
export const changedSince = (earlier: VersionedIntentBrief, brief: VersionedIntentBrief): Commitment[] =>
  brief.commitments.filter(
    ({ id, statement, repo }) =>
      !earlier.commitments.some((old) => old.id === id && old.statement === statement && old.repo === repo),
  );

async function planOnce(campaign: CampaignContext, { pick, feedback, needsChild }: PlanRequest, mayRevise: boolean) {
  const { store } = campaign;
  const contents = { states: await readTips(campaign) };
  const brief = await readIntentBrief(campaign);
  const earlier = (await readChildren(campaign)).filter(({ state }) => state !== "replaced");
  const number = await campaign.step("number", z.number(), () => (store.plan()?.round ?? 0) + 1);

  const commitments = pick(brief, earlier);
  const shown = { brief, commitments, round: number, children: earlier.map((child) => describeChild(campaign, child)) };
  const known = {
    commitments: brief.commitments.map(({ id }) => id),
    repos: campaign.writable,
    keys: earlier.filter(({ state }) => state === "landed" || state === "launched").map(({ planned }) => planned.key),
  };

  return passGate<CampaignPlan, Ended | EndedByLead>(campaign, {
    gate: "plan",
    contents,
    async write(writer, previous, reasons) {
      const outcome = await runReadOnlyJob(writer, {
        job: "decompose",
        purpose: "new-work",
        contents,
        feedback: [...feedback, ...reasons],
        extras: { ...shown, ...store.understanding(), previous },
        onEscalation: escalateToIntentLead(contents, mayRevise),
        validate: (plan) => [
          ...planProblems(plan, commitments, known),
          ...(needsChild && plan.children.length === 0
            ? ["The user asked for a change, so plan at least one child."]
            : []),
        ],
      });
      if (outcome.kind === "reported") return { kind: "draft", content: outcome.report };
      return outcome.kind === "ended-by-lead" ? outcome : failedWithoutReport(outcome, "no-plan", "No plan was made.");
    },
    extras: (plan) => ({ ...shown, plan }),
    version: () => number,
    onPassed({ children }) {
      for (const { id } of earlier.filter(({ state }) => state === "pending"))
        store.updateChild(id, { state: "replaced" });
      store.addPlan(number, children);
    },
  });
}

/** For a brief: what an earlier plan asked for, and what came of it. */
function describeChild({ children }: CampaignContext, { planned, state, childId }: Child) {
  const { key, kind, title, repo, commitments } = planned;
  const why = childId && state !== "launched" ? children.status(childId).reason?.message : undefined;
  return { key, kind, title, repo, commitments, state, why };
}

/** What a plan may name. `keys` are those of earlier children that can be depended on. */
interface Known {
  commitments: string[];
  repos: string[];
  keys: string[];
}

/** Why a plan cannot be carried out, or would leave a commitment to chance. */
function planProblems({ children, deferred = [] }: CampaignPlan, owed: Commitment[], known: Known): string[] {
  const graph = children.map(({ key, deps }) => ({ id: key, deps }));
  const repos = children.flatMap(({ repo }) => repo ?? []);
  const named = [
    ...children.flatMap(({ commitments }) => commitments),
    ...deferred.map(({ commitmentId }) => commitmentId),
  ];
  const forgotten = owed.filter(({ id }) => !named.includes(id));
  return [
    ...graphProblems(graph, known.keys),
    ...unknownNames(named, known.commitments),
    ...unknownNames(repos, known.repos),
    ...forgotten.map(({ id }) => `The commitment ${id} is neither covered by a child nor deferred with a reason.`),
  ];
}

function escalateToIntentLead(
  contents: WorkspaceContents,
  mayRevise: boolean,
): EscalationHandler<EndedByLead, CampaignContext> {
  return async (campaign, { kind, question }) => {
    // What `replan` does is for askLeads to say.
    const actions = { answer: "the campaign lead goes on planning with your text", ...(mayRevise && { replan: "" }) };
    const text = `The campaign lead asks: ${question}`;
    const answer = await askLeads(campaign, { text, kind: "definition", actions, contents });
    await campaign.record("answered", () =>
      campaign.store.addOwnEscalation(campaign.key, { kind, question, actions, answer }),
    );
    if (answer.action === "replan") return { kind: "ended-by-lead", decision: answer };
    return answer.action === "escalate" ? unsettled(answer.text) : answer.text;
  };
}
