import { counted, type Finding, type QuestRecord, routes, sentenceCase } from "@candyland/contracts";
import { call } from "../api/client.ts";
import { usePages } from "../api/queries.ts";
import { Collapsible } from "../ui/collapsible.tsx";
import { Facts } from "../ui/facts.tsx";
import { Loaded, NextPage } from "../ui/loaded.tsx";
import { Panel, Rows } from "../ui/panel.tsx";
import { StateBadge } from "../ui/state.tsx";
import { LinkById } from "../work/work-link.tsx";

const PAGE = 100;

export const useFindings = (id: string) =>
  usePages(["findings", id], (cursor) => call(routes.findings, { params: { id }, input: { cursor, limit: PAGE } }));

export function Findings({ quest: { id, findings: counts } }: { quest: QuestRecord }) {
  const query = useFindings(id);
  const tally = Object.entries(counts).map(([disposition, count]) => `${count} ${disposition}`);
  return (
    <Panel title="Findings" aside={tally.join(" · ")}>
      <Loaded query={query}>
        {({ items }) => (
          <Rows of={items} empty="Nothing has been found yet.">
            {(finding) => <FindingRow finding={finding} />}
          </Rows>
        )}
      </Loaded>
      <NextPage query={query} />
    </Panel>
  );
}

function FindingRow({ finding }: { finding: Finding }) {
  const { title, decision, reason, disposition, runId } = finding;
  const summary = (
    <>
      <span className="finding">
        <b className="prose">{title}</b>
        <span className="quiet prose">{decision ? `${sentenceCase(decision)}: ${reason}` : "Not triaged yet"}</span>
      </span>
      <span className="aside">
        <StateBadge state={disposition} />
      </span>
    </>
  );
  return (
    <Collapsible summary={summary}>
      <Facts
        of={{
          Evidence: finding.evidence,
          Kind: finding.classification,
          Files: finding.files,
          Seen: `${counted(finding.sightings, "time")}, first in tick ${finding.tick}`,
          "Duplicate of": finding.duplicateOf,
          Outcome: finding.note,
          Run: runId && <LinkById kind="run" id={runId} />,
        }}
      />
    </Collapsible>
  );
}
