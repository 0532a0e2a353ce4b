import type { CampaignContext } from "../../context.ts";
import type { Answer } from "../../shared/children/port.ts";
import { askLead, type Question } from "../../shared/jobs/escalation.ts";
import { readIntentBrief } from "../state.ts";
import { writeIntentBrief } from "./brief.ts";

const REVISE =
  "the Intent Brief is then revised, with your text as the reason, and judged again; the unfinished work is planned again";

/**
 * Puts a question to the campaign lead if it is technical, and to the intent lead if it is one of definition or the
 * campaign lead passes it up. If `replan` is among the actions, the intent lead's `replan` revises the brief first.
 */
export async function askLeads(campaign: CampaignContext, question: Question): Promise<Answer> {
  const brief = await readIntentBrief(campaign);
  let text = `${question.text}\n\nThe Intent Brief: ${JSON.stringify(brief)}`;

  if (question.kind !== "definition") {
    const actions = { ...question.actions, escalate: "the intent lead decides" };
    const answer = await askLead(campaign.scope("campaign-lead"), "decide:campaign-lead", {
      ...question,
      text,
      actions,
    });
    if (answer.action !== "escalate") return answer;
    text = `${text}\n\nThe campaign lead passes this up: ${answer.text}`;
  }

  const actions = "replan" in question.actions ? { ...question.actions, replan: REVISE } : question.actions;
  const answer = await askLead(campaign.scope("intent-lead"), "decide:intent-lead", { ...question, text, actions });
  if (answer.action !== "replan") return answer;

  const revisionFailure = await writeIntentBrief(campaign.scope("revision"), { of: brief, why: answer.text });
  if (!revisionFailure) return answer;
  return {
    ...answer,
    action: "answer",
    text: `The brief stands as it is, since its revision failed. ${revisionFailure.ending.reason?.message}`,
  };
}
