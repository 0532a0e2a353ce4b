import type { Finding, WorkRecord } from "@candyland/contracts";
import { checklist } from "./checklist.ts";
import { openFailures } from "./checkpoints.ts";
import { blank, type Line, optionalField } from "./layout.ts";
import { closing } from "./outcome.ts";
import { heading } from "./status.ts";
import { phrase } from "./text.ts";

/** All that `status` shows. */
export const overview = (work: WorkRecord, findings: Finding[] = []): Line[] => [
  heading(work),
  ...optionalField("Part of", parents(work)),
  ...purpose(work),
  blank,
  ...checklist(work),
  blank,
  ...openFailures(work),
  ...closing(work, findings),
];

const parents = ({ id, questId, campaignId }: WorkRecord): string =>
  Object.entries({ quest: questId, campaign: campaignId })
    .flatMap(([kind, parent]) => (parent && parent !== id ? [`${kind} ${parent}`] : []))
    .join(", in ");

/** What the leads made of the user's words. */
function purpose(work: WorkRecord): Line[] {
  const charter = work.kind === "quest" ? work.charter : null;
  const goal = work.kind === "campaign" ? work.brief?.goal : charter?.objective;
  const parts = { Goal: goal, Scope: charter?.scope, Safety: charter?.safety, Until: charter?.stopWhen };
  return Object.entries(parts).flatMap(([label, text = ""]) =>
    optionalField(label, text === work.title ? "" : phrase(text)),
  );
}
