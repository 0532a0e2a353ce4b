import { type CheckRecord, type CheckResult, proposedText, type RepoSummary, shortCommit } from "@candyland/contracts";
import { useChecks } from "../api/queries.ts";
import { Collapsible } from "../ui/collapsible.tsx";
import { Facts } from "../ui/facts.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Panel, Rows } from "../ui/panel.tsx";
import { StateBadge } from "../ui/state.tsx";
import { ProgramOutput } from "../ui/text/program-output.tsx";

export function Checks({ id, repos }: { id: string; repos: RepoSummary[] }) {
  return (
    <Panel title="Checks">
      {repos.map((repo) => (
        <Commands key={repo.name} repo={repo} showsName={repos.length > 1} />
      ))}
      <Loaded query={useChecks(id)}>
        {(checks) => (
          <Rows of={checks} empty="No check has run yet.">
            {(check) => <Check check={check} startsOpen={check.status === "red"} />}
          </Rows>
        )}
      </Loaded>
    </Panel>
  );
}

/** The set-up and the checks that are in force. */
function Commands({ repo: { name, setup, checks, proposed }, showsName }: { repo: RepoSummary; showsName: boolean }) {
  return (
    <Facts
      of={{
        Repo: showsName && name,
        "Set-up": setup,
        Commands: checks,
        Source: proposed.length > 0 && proposedText(proposed),
      }}
    />
  );
}

export function Check({ check, startsOpen }: { check: CheckResult & Partial<CheckRecord>; startsOpen: boolean }) {
  const summary = (
    <>
      <span className="mono clipped">{check.command}</span>
      <span className="quiet mono aside">
        {check.onBase ? "base" : (check.taskId ?? check.repo)}@{shortCommit(check.commit)}
      </span>
      <StateBadge state={check.status} />
    </>
  );
  return (
    <Collapsible summary={summary} startsOpen={startsOpen}>
      <ProgramOutput text={check.output} />
      {check.baseOutput !== undefined && (
        <>
          <p className="quiet">On the base, without this work</p>
          <ProgramOutput text={check.baseOutput} />
        </>
      )}
    </Collapsible>
  );
}
