import { oneLine, toldText } from "@candyland/contracts";
import type { CampaignContext } from "../../context.ts";
import { readDueReworks } from "../../shared/told.ts";
import { planChildren } from "../planning/plan.ts";
import { type Child, describeLeftOutChild, enterStage, readChildren } from "../state.ts";
import { execute } from "./execute.ts";

/** Plans and runs the children that do what the user sent the campaign back for, if they did. */
export async function rework(campaign: CampaignContext): Promise<void> {
  const due = await readDueReworks(campaign);
  if (due.length === 0) return;

  await enterStage(campaign, "Plan");
  const before = await readChildren(campaign.scope("before"));
  const texts = due.map((told) => toldText(told, { namesRepos: campaign.spec.repos.length > 1 }));
  const feedback = texts.map(
    (text) => `The user has read the result and sent it back. Plan what does all of this:\n${text}`,
  );
  const planFailure = await planChildren(campaign.scope("plan"), { pick: () => [], feedback, needsChild: true });
  await campaign.record("planned", () => {
    campaign.store.told.markReworked(due);
    if (planFailure) campaign.store.repeatNotice(`Your rework was not planned. ${planFailure.ending.reason.message}`);
  });
  await execute(campaign.scope("execute"));

  const children = (await readChildren(campaign.scope("after"))).slice(before.length);
  await campaign.record("undone", () => noteWhatIsUndone(campaign, oneLine(texts.join(" "), 100), children));
}

/** The commitments were met before the rework, so no verdict shows that its children have failed. */
function noteWhatIsUndone(campaign: CampaignContext, words: string, children: Child[]): void {
  const isUnchanged = ({ childId }: Child) => childId && campaign.children.status(childId).status === "no-change";
  // A later plan takes the place of the children that failed before it.
  const lacks = children
    .filter(({ round }) => round === children.at(-1)?.round)
    .flatMap((child) => {
      if (isUnchanged(child)) return `${child.planned.title}: it changed nothing.`;
      const isLeftOut = child.undone || ["failed", "skipped", "cut"].includes(child.state);
      return isLeftOut ? oneLine(describeLeftOutChild(child), 300) : [];
    });
  if (lacks.length === 0) return;
  const hasAnyLanded = children.some((child) => child.state === "landed" && !isUnchanged(child));
  const result = hasAnyLanded ? "was done only in part" : "was not done";
  campaign.store.repeatNotice(`Your rework "${words}" ${result}. ${lacks.join(" ")}`);
}
