import {
  type Assessment,
  assessmentHeadline,
  type Citation,
  type OldTests,
  type Proof,
  proofRunText,
  type QuoteCitation,
  renderCitation,
  runsToShowInFull,
  verdictWord,
} from "@candyland/contracts";
import { bullets, code, fenced, inline, section } from "../../../text/markdown.ts";
import type { Context } from "../../context.ts";
import { binds, isUnexplained, type JudgedCommitment, judgedCommitments } from "../evidence/commitments.ts";
import { whyUnproved } from "../evidence/shortfall.ts";
import { claimed } from "./pr-sections.ts";

const CITATIONS_SHOWN = 4;
const SECTION_CHARACTERS = 25_000;
/** The most of each output and quote that is shown. The first that keeps the section within its size is used. */
const EXCERPT_CHARACTERS = [1500, 400, 0];

const OBSERVED = "**Candyland observed:**";

interface Layout {
  context: Context;
  /** The repos whose commits are not pushed, so that nothing in them can be linked to. */
  unpublished: string[];
  excerptCharacters: number;
}

/** The line that opens a pull request. */
export function assessmentOpening(assessment: Assessment): string | false {
  const headline = assessmentHeadline(assessment);
  return headline !== undefined && `**${headline}**`;
}

/** What bears on the evidence comes first, where it is read. Then each commitment, those of `repo` first, and the old tests. */
export function assessmentSections(
  context: Context,
  assessment: Assessment,
  repo: string,
  unpublished: string[] = [],
): string {
  const ownFirst = judgedCommitments(assessment).toSorted((a, b) => Number(binds(b, repo)) - Number(binds(a, repo)));
  const layouts = EXCERPT_CHARACTERS.map((excerptCharacters) =>
    ownFirst.map((commitment) => describe({ context, unpublished, excerptCharacters }, commitment)),
  );
  const parts = layouts.find((parts) => parts.join("").length <= SECTION_CHARACTERS) ?? [
    bullets(ownFirst.map(titleOf), SECTION_CHARACTERS),
  ];
  const rerun = assessment.proofs.length > 0 && `${code(`detritus verify ${context.id}`)} runs the proofs again.`;
  const observations = assessment.observations.map((text) => inline(text));
  return [
    observations.length > 0 && `${OBSERVED}\n\n${bullets(observations, 5000)}`,
    section("Commitments", ...parts, rerun),
    section("Old tests", ...assessment.oldTests.filter((old) => old.repo === repo).flatMap(describeOldTests)),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function titleOf({ id, statement, verdict }: JudgedCommitment): string {
  const word = verdictWord(verdict);
  const isMet = verdict.verdict === "satisfied" && verdict.strength;
  return `${code(id)} ${inline(statement, 400)}: **${isMet ? `satisfied, ${word}` : word}**`;
}

function describe(layout: Layout, commitment: JudgedCommitment): string {
  const { quote, repo, kind, verdict, proofs, notes } = commitment;
  const asked = [
    repo && layout.context.repos.length > 1 && `In ${inline(repo)}.`,
    quote && `Asked for as: "${inline(quote, 300)}"`,
  ];
  const isHeldBySuite = verdict.strength === "held" && !proofs.some(({ strength }) => strength === "held");
  const isExplained =
    kind !== "text" && verdict.strength === "none" && proofs.some(({ strength }) => strength === "none");
  const cited = verdict.evidence.flatMap((citation) => describeCitation(layout, citation) || []);
  return [
    `### ${titleOf(commitment)}`,
    asked.filter(Boolean).join(" "),
    verdict.verdict === "unverified" && !isExplained && inline(whyUnproved({ ...commitment, notes: "" })),
    isHeldBySuite && `${OBSERVED} the base's own tests pass without the change and with it.`,
    ...proofs.map((proof) => describeProof(layout, proof)),
    ...cited.slice(0, CITATIONS_SHOWN),
    cited.length > CITATIONS_SHOWN && `And ${cited.length - CITATIONS_SHOWN} more citations.`,
    isUnexplained(verdict) ? notes : claimed("The reviewer", notes, 600),
  ]
    .filter(Boolean)
    .join("\n\n");
}

const folded = (summary: string, text: string, limit: number) =>
  `<details><summary>${summary}</summary>\n\n${fenced(text.trim() || "(no output)", limit)}\n\n</details>`;

function describeProof({ context, excerptCharacters }: Layout, proof: Proof): string {
  const runs = runsToShowInFull(proof);
  const outputs = runs.map((run) => folded(`It ${proofRunText(run)}`, run.output, excerptCharacters));
  const pictures = [...new Set(runs.flatMap((run) => run.pictures.map(({ name }) => code(name))))];
  return [
    `${OBSERVED} ${code(proof.command)}${context.repos.length > 1 ? ` in ${inline(proof.repo)}` : ""}. ${inline(proof.explanation)}`,
    ...(excerptCharacters > 0 ? outputs : []),
    ...(pictures.length > 0
      ? [`Pictures, before and after, in ${code(`detritus open ${context.id}`)}: ${pictures.join(", ")}.`]
      : []),
  ].join("\n\n");
}

const describeCitation = (layout: Layout, citation: Citation): string =>
  renderCitation(citation, {
    note: () => "",
    proof: () => "",
    check: ({ command, repo }) => `${OBSERVED} ${code(command)} passed in ${inline(repo)}.`,
    quote(cited) {
      const heading = `The reviewer cites ${linkToLines(layout, cited)}, where Candyland found the quote.`;
      return layout.excerptCharacters > 0 ? `${heading}\n\n${fenced(cited.quote, layout.excerptCharacters)}` : heading;
    },
  });

function linkToLines({ context, unpublished }: Layout, { repo, file, line, endLine, commit }: QuoteCitation): string {
  const { hosted } = context.repo(repo).spec;
  const label = code(`${context.repos.length > 1 ? `${repo}/` : ""}${file}:${line}`);
  if (!hosted || unpublished.includes(repo)) return label;
  return `[${label}](${context.forge.dialect(hosted).blobUrl(hosted, { commit, file, line, endLine })})`;
}

function describeOldTests({ files, failures, changedBy }: OldTests): string[] {
  if (failures.length === 0)
    return [`${OBSERVED} the base's own tests and check configuration show no new failure on this code.`];
  return [
    `${OBSERVED} the base's own tests and check configuration fail on this code, so tests were weakened or behaviour has changed. ` +
      `The change adds or edits ${files.slice(0, 10).map(code).join(", ")}${files.length > 10 ? " and more" : ""}.`,
    ...failures.slice(0, 3).map(({ command, output }) => `${code(command)}\n\n${folded("Its output", output, 1500)}`),
    ...changedBy
      .slice(0, 10)
      .map(({ commitmentId, reason }) => claimed("The reviewer", `${commitmentId} requires it. ${reason}`, 600)),
    ...(changedBy.length === 0 ? ["**The reviewer tied this to no commitment.**"] : []),
  ];
}
