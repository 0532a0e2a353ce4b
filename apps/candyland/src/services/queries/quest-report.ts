import {
  type Citation,
  creditsText,
  type Finding,
  type QuestRecord,
  quoteLocation,
  renderCitation,
  spend,
} from "@candyland/contracts";
import { describeCounts } from "../../flows/quest/ending.ts";
import { code, fenced, inline, section, table } from "../../text/markdown.ts";

const WHOLE = Number.POSITIVE_INFINITY;

const describeCitation = (citation: Citation): string =>
  renderCitation(citation, {
    note: ({ text }) => inline(text),
    proof: ({ command }) => code(command),
    check: ({ command }) => `${code(command)} passed`,
    quote: (quoted) => `${code(quoteLocation(quoted))} ${code(quoted.quote)}`,
  });

function findingSection(finding: Finding): string {
  const { title, key, classification, tick, files, evidence, decision, reason, disposition, note, runId } = finding;
  const facts = [
    `${code(key)}, ${inline(classification)}, found on tick ${tick}`,
    files.length > 0 && `Files: ${files.map(code).join(", ")}`,
    decision && `Triage: **${decision}**. ${inline(reason ?? "")}`,
    `Now: ${disposition}${runId ? ` (${code(runId)})` : ""}. ${inline(note ?? "")}`.trim(),
  ];
  return [
    `### ${inline(title)}`,
    facts.flatMap((fact) => (fact ? [`- ${fact}`] : [])).join("\n"),
    fenced(evidence, WHOLE),
  ].join("\n\n");
}

/** All that a quest has found, as a Markdown document. */
export function questReport(quest: QuestRecord, findings: Finding[]): string {
  const { charter, compliance } = quest;
  const terms = charter && {
    Objective: charter.objective,
    Scope: charter.scope,
    Strategy: charter.strategy,
    Safety: charter.safety,
    "Stop when": charter.stopWhen,
  };
  const results = compliance.map(({ requirement, result, evidence }) => [
    inline(requirement),
    result,
    evidence.map(describeCitation).join("; "),
  ]);
  const parts = [
    `# ${inline(quest.title)}`,
    `Quest ${code(quest.id)} at ${quest.autonomyLevel}: ${quest.status}. ${inline(quest.summary ?? describeCounts(quest.findings))}`,
    inline(`${creditsText(quest)} Spend: ${spend(quest.usage)}.`.trim()),
    section(
      "Charter",
      Object.entries(terms ?? {})
        .map(([term, text]) => `- **${term}:** ${inline(text)}`)
        .join("\n"),
    ),
    section(
      "Compliance",
      results.length > 0 && table(["Requirement", "Result", "Evidence (citations verified)"], results, WHOLE),
    ),
    section("Findings", ...findings.map(findingSection)),
    section("Pull requests", quest.prs.map(({ url }) => `- ${url}`).join("\n")),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}
