import type { Citation, PullRequest, ReviewArea, Verdict } from "@candyland/contracts";
import type { Context } from "../context.ts";
import { endingByChecks, isRedOnBase } from "../delivery.ts";
import { bullets, code, fenced, inline, section, table } from "../markdown.ts";
import { checksSection, INTENT_CHARACTERS, issueLine, RED_ON_BASE, signed } from "../pr-body.ts";
import type { Judged } from "./intent-review.ts";
import type { Manifest } from "./manifest.ts";

const CITATIONS_SHOWN = 4;

export interface Consignment {
  judged: Judged;
  manifest: Manifest;
  routing: ReviewArea[];
}

const verdictWords: Record<Verdict["verdict"], string> = {
  satisfied: "satisfied",
  partial: "**partial**",
  missed: "**missed**",
};

export const describeJudgement = ({ id, statement, notes }: Manifest["missed"][number]): string =>
  `${id}: ${statement} ${notes}`.trim();

export const describeLeftOut = ({ planned, state, shortfall }: Manifest["leftOut"][number]): string =>
  `${planned.title}: ${shortfall ?? state}`;

/** A quote links to its lines, wherever the commit that holds them has been pushed. */
function cite(campaign: Context, { withheld }: Manifest, citation: Citation): string {
  if (citation.kind === "note") return inline(citation.text, 400);
  if (citation.kind === "check") return `${code(citation.command)} passed in ${inline(citation.repo)}`;
  const { repo, file, line, endLine, commit } = citation;
  const { hosted } = campaign.repo(repo).spec;
  const label = code(`${campaign.repos.length > 1 ? `${repo}/` : ""}${file}:${line}`);
  if (!hosted || withheld.includes(repo)) return label;
  const path = file
    .split("/")
    .map((part) => encodeURIComponent(part).replace(/[()]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`));
  const lines = endLine > line ? `L${line}-L${endLine}` : `L${line}`;
  return `[${label}](${hosted.scheme}://${hosted.host}/${hosted.owner}/${hosted.name}/blob/${commit}/${path.join("/")}#${lines})`;
}

function commitmentsTable(
  campaign: Context,
  { judged: { brief, verdicts }, manifest }: Consignment,
  repo: string,
): string {
  const ownFirst = brief.commitments.toSorted(
    (a, b) => Number((b.repo ?? repo) === repo) - Number((a.repo ?? repo) === repo),
  );
  const rows = ownFirst.map(({ id, statement, repo }) => {
    const { verdict = "missed", evidence = [] } = verdicts.find(({ commitmentId }) => commitmentId === id) ?? {};
    const more = evidence.length > CITATIONS_SHOWN ? [`and ${evidence.length - CITATIONS_SHOWN} more`] : [];
    const cited = [
      ...evidence.slice(0, CITATIONS_SHOWN).map((citation) => cite(campaign, manifest, citation)),
      ...more,
    ];
    return [`${code(id)} ${inline(statement, 400)}`, inline(repo ?? "all"), verdictWords[verdict], cited.join("<br>")];
  });
  return table(["Commitment", "Repo", "Verdict", "Evidence"], rows, 20_000);
}

export async function campaignPrBody(
  campaign: Context,
  consignment: Consignment,
  repo: string,
  others: PullRequest[],
): Promise<string> {
  const { judged, manifest, routing } = consignment;
  const { goal, assumptions, questions } = judged.brief;
  const { cutShort = [], needsWithheld = [] } = manifest.shipped.find((shipment) => shipment.repo === repo) ?? {};
  const list = (items: string[]) =>
    bullets(
      items.map((item) => inline(item, 600)),
      4000,
    );
  const withheldFor = manifest.missed.filter((commitment) => manifest.withheld.includes(commitment.repo ?? ""));
  const isComplete =
    [manifest.missed, manifest.partial, manifest.leftOut].flat().length === 0 &&
    endingByChecks(judged).status === "done";
  const order = manifest.shipped.map(({ repo: name }, n) => {
    const where =
      name === repo ? "this pull request" : (others.find((pr) => pr.repo === name)?.url ?? "its own branch");
    return `${n + 1}. ${inline(name)}: ${where}`;
  });
  return signed(campaign, [
    cutShort.length > 0 && "**Draft:** the cap on spend ended the campaign before all of it was built.",
    needsWithheld.length > 0 && `**Draft:** this depends on ${inline(needsWithheld.join(" and "))}, which is withheld.`,
    isRedOnBase(judged.checks, repo) && RED_ON_BASE,
    issueLine(campaign, isComplete && repo === manifest.shipped.at(-1)?.repo),
    section(
      "Intent",
      fenced(campaign.ports.redactor.likely(campaign.employer.intent), INTENT_CHARACTERS),
      `**Goal:** ${inline(goal)}`,
    ),
    section("Not built", list(cutShort.map(describeJudgement))),
    section(
      "Withheld",
      manifest.withheld.length > 0 &&
        `No pull request was opened for ${inline(manifest.withheld.join(", "))}. Missed there:`,
      list(withheldFor.map(describeJudgement)),
    ),
    section("Parts left out", list(manifest.leftOut.map(describeLeftOut))),
    section("Partly met", list(manifest.partial.map(describeJudgement))),
    section(
      "Commitments",
      commitmentsTable(campaign, consignment, repo),
      "Each citation is verified: Candyland found it at the reviewed commit. What it shows was judged by a model.",
    ),
    section("Merge order", order.length > 1 && order.join("\n")),
    section("Assumptions", list([...assumptions, ...questions.map(({ question, answer }) => `${question} ${answer}`)])),
    section(
      "Where to review",
      bullets(
        routing.map(
          ({ area, reason, files }) =>
            `**${inline(area)}**: ${inline(reason, 600)} ${files.slice(0, 10).map(code).join(", ")}`,
        ),
        4000,
      ),
    ),
    await checksSection(campaign, judged, repo),
  ]);
}
