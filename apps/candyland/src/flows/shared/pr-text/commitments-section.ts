import {
  type Assessment,
  type Citation,
  type OldTests,
  type Proof,
  proofRunText,
  type QuoteCitation,
  renderCitation,
  runsToShowInFull,
  verdictWord,
} from "@candyland/contracts";
import { bullets, code, fenced, inline } from "../../../text/markdown.ts";
import type { Context } from "../../context.ts";
import { binds, isUnexplained, type JudgedCommitment, judgedCommitments } from "../evidence/commitments.ts";
import { whyUnproved } from "../evidence/shortfall.ts";
import { type Block, claimed, lengthOf, shortOutput } from "./blocks.ts";

const CITATIONS_SHOWN = 4;
const SECTION_CHARACTERS = 15_000;
/** The most of each output and quote that is shown. The first that keeps the section within its size is used. */
const EXCERPT_CHARACTERS = [1500, 400, 0];

const OBSERVED = "**Candyland observed:**";

/** Starts the id of a commitment that a pull request opened with, among those of a later push. */
export const EARLIER = "earlier-";

const MEANINGS = [
  ["proved", "_Proved_: its test fails without the change and passes with it."],
  ["held", "_Held_: its tests pass both before and after."],
  ["cited", "_Cited_: a reviewer quoted the changed lines."],
] as const;

interface Layout {
  context: Context;
  excerptCharacters: number;
}

export const observationList = ({ observations }: Assessment): Block =>
  observations.length > 0 &&
  `${OBSERVED}\n\n${bullets(
    observations.map((text) => inline(text)),
    4000,
  )}`;

const ownFirst = (assessment: Assessment, repo: string) =>
  judgedCommitments(assessment).toSorted((a, b) => Number(binds(b, repo)) - Number(binds(a, repo)));

/** A line for each commitment, with its proof, or with what it lacks. */
export function commitmentList(assessment: Assessment, repo: string): Block {
  const lines = ownFirst(assessment, repo).map((commitment) => {
    const { verdict, proofs, notes } = commitment;
    const line = `${statementOf(commitment)}: **${verdictWord(verdict)}**`;
    if (!binds(commitment, repo)) return `In ${inline(commitment.repo ?? "")}: ${line}`;
    if (verdict.verdict === "unverified") return `${line}. ${inline(whyUnproved(commitment), 600)}`;
    if (verdict.verdict !== "satisfied") return `${line}. ${inline(notes, 600)}`;
    const commands = proofs.filter(({ strength }) => strength === verdict.strength).map(({ command }) => code(command));
    return commands.length > 0 ? `${line} by ${[...new Set(commands)].join(", ")}` : line;
  });
  const strengths = new Set(assessment.verdicts.map(({ verdict, strength }) => verdict === "satisfied" && strength));
  const meanings = MEANINGS.flatMap(([strength, meaning]) => (strengths.has(strength) ? meaning : []));
  return [bullets(lines, 5000), meanings.join(" ")].filter(Boolean).join("\n\n");
}

/** Each commitment that binds `repo`, with its evidence. */
export function commitmentDetails(context: Context, assessment: Assessment, repo: string): Block[] {
  const commitments = judgedCommitments(assessment).filter((commitment) => binds(commitment, repo));
  const layouts = EXCERPT_CHARACTERS.map((excerptCharacters) =>
    commitments.flatMap((commitment) => describe({ context, excerptCharacters }, commitment)),
  );
  const oldTestsPass = assessment.oldTests.some((old) => old.repo === repo && old.failures.length === 0);
  return [
    ...(layouts.find((blocks) => lengthOf(blocks) <= SECTION_CHARACTERS) ?? [
      bullets(commitments.map(titleOf), SECTION_CHARACTERS),
    ]),
    oldTestsPass && `${OBSERVED} the base's own tests and check configuration show no new failure on this code.`,
    assessment.proofs.length > 0 &&
      `The author can run the proofs again with ${code(`detritus verify ${context.id}`)}.`,
  ];
}

const statementOf = ({ statement }: JudgedCommitment) => inline(statement, 400).replace(/\.$/, "");

function titleOf(commitment: JudgedCommitment): string {
  const { id, verdict } = commitment;
  const word = verdictWord(verdict);
  const isMet = verdict.verdict === "satisfied" && verdict.strength;
  return `${code(id)} ${statementOf(commitment)}: **${isMet ? `satisfied, ${word}` : word}**`;
}

function describe(layout: Layout, commitment: JudgedCommitment): Block[] {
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
    ...proofs.flatMap((proof) => describeProof(layout, proof)),
    ...cited.slice(0, CITATIONS_SHOWN),
    cited.length > CITATIONS_SHOWN && `And ${cited.length - CITATIONS_SHOWN} more citations.`,
    isUnexplained(verdict) ? notes : claimed("The reviewer", notes, 600),
  ];
}

function describeProof({ context, excerptCharacters }: Layout, proof: Proof): Block[] {
  const runs = runsToShowInFull(proof);
  const texts = runs.map((run) => shortOutput(context, run.output, run.passed));
  const outputs = runs.flatMap((run, n) => {
    const text = texts[n] ?? "";
    const isRepeat = !run.passed && texts.slice(0, n).some((earlier) => isSameButForTimes(earlier, text));
    return isRepeat ? [] : `It ${proofRunText(run)}:\n\n${fenced(text, excerptCharacters)}`;
  });
  const pictures = [...new Set(runs.flatMap((run) => run.pictures.map(({ name }) => code(name))))];
  return [
    `${OBSERVED} ${code(proof.command)}${context.repos.length > 1 ? ` in ${inline(proof.repo)}` : ""}\n${inline(proof.explanation)}`,
    ...(excerptCharacters > 0 ? outputs : []),
    ...(pictures.length > 0
      ? [`Pictures, before and after, in ${code(`detritus open ${context.id}`)}: ${pictures.join(", ")}.`]
      : []),
  ];
}

const DURATION = /[\d.]+ ?m?s\b/g;
const isSameButForTimes = (a: string, b: string) => a.replace(DURATION, "") === b.replace(DURATION, "");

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

function linkToLines({ context }: Layout, { repo, file, line, endLine, commit }: QuoteCitation): string {
  const { hosted } = context.repo(repo).spec;
  const label = code(`${context.repos.length > 1 ? `${repo}/` : ""}${file}:${line}`);
  if (!hosted) return label;
  return `[${label}](${context.forge.dialect(hosted).blobUrl(hosted, { commit, file, line, endLine })})`;
}

export const oldTestFailures = (context: Context, { oldTests }: Assessment, repo: string): Block[] =>
  oldTests.flatMap((old) => (old.repo === repo && old.failures.length > 0 ? describeFailures(context, old) : []));

function describeFailures(context: Context, { files, failures, changedBy }: OldTests): Block[] {
  return [
    `${OBSERVED} the base's own tests and check configuration fail on this code, so tests were weakened or behaviour has changed. ` +
      `The change adds or edits ${files.slice(0, 10).map(code).join(", ")}${files.length > 10 ? " and more" : ""}.`,
    ...failures
      .slice(0, 3)
      .flatMap(({ command, output }) => [code(command), fenced(shortOutput(context, output, false), 1500)]),
    ...changedBy
      .slice(0, 10)
      .map(({ commitmentId, reason }) => claimed("The reviewer", `${commitmentId} requires it. ${reason}`, 600)),
    changedBy.length === 0 && "**The reviewer tied this to no commitment.**",
  ];
}
