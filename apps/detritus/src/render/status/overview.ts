import {
  deadlineText,
  droppedText,
  type Finding,
  isEnded,
  type Offer,
  toldText,
  type WorkRecord,
} from "@candyland/contracts";
import { checklist } from "../checklist/checklist.ts";
import { offerLines } from "../offer.ts";
import { commandLines, providedLines, sandboxLine } from "../preview.ts";
import { blank, field, type Line, optionalField } from "../terminal/layout.ts";
import { shortLine } from "../terminal/text.ts";
import { verifiedBy } from "../verification.ts";
import { assessmentLines, headlineLines } from "./assessment.ts";
import { checkpointFailures } from "./checkpoints.ts";
import { heading } from "./fields.ts";
import { noticeLines, resultLines } from "./outcome.ts";

/** All that `status` shows. */
export const overview = (work: WorkRecord, findings: Finding[] = [], offers: Offer[] = []): Line[] => [
  heading(work),
  ...headlineLines(work),
  ...optionalField("Part of", parents(work)),
  ...optionalField("Ends", isEnded(work.status) ? null : deadlineText(work)),
  ...optionalField("Dropped", droppedText(work)),
  ...purpose(work),
  ...providedLines(work),
  ...toldLines(work),
  blank,
  ...assessmentLines(work),
  ...checklist(work),
  blank,
  ...checkpointFailures(work),
  ...offers.flatMap(offerLines),
  // The offers hold the text of the pull requests.
  ...resultLines({ ...work, proposedPrs: [] }, findings, {
    notices: [...setupAndChecks(work), sandboxLine(work, { hasBegun: true }), ...noticeLines(work.notices)],
    offers,
  }),
];

const toldLines = ({ id, told, repos }: WorkRecord): Line[] =>
  told.map((words) =>
    field(
      words.kind === "rework" ? "Rework" : "Told",
      `${words.to === id ? "" : `(to ${words.to}) `}${shortLine(toldText(words, { namesRepos: repos.length > 1 }))}`,
    ),
  );

/** Work that only reads runs neither. */
const setupAndChecks = (work: WorkRecord): Line[] =>
  (work.autonomyLevel === "L1" && !verifiedBy(work) ? [] : work.repos).flatMap((repo) => [
    ...(work.repos.length > 1 ? [field("Repo", repo.name)] : []),
    ...commandLines(repo),
  ]);

const parents = ({ id, questId, campaignId }: WorkRecord): string =>
  Object.entries({ quest: questId, campaign: campaignId })
    .flatMap(([kind, parent]) => (parent && parent !== id ? [`${kind} ${parent}`] : []))
    .join(", in ");

/** The goal and its limits, as the quest's charter or the campaign's brief states them. */
function purpose(work: WorkRecord): Line[] {
  const charter = work.kind === "quest" ? work.charter : null;
  const goal = work.kind === "campaign" ? work.brief?.goal : charter?.objective;
  const parts = { Goal: goal, Scope: charter?.scope, Safety: charter?.safety, Until: charter?.stopWhen };
  return Object.entries(parts).flatMap(([label, text = ""]) =>
    optionalField(label, text === work.title ? "" : shortLine(text)),
  );
}
