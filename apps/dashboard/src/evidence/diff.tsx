import { counted, type ProposedPr, type RepoDiff } from "@candyland/contracts";
import { Fragment, useMemo } from "react";
import { useDiffs } from "../api/queries.ts";
import { Collapsible } from "../ui/collapsible.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Empty, Panel, Rows } from "../ui/panel.tsx";
import { ProgramOutput } from "../ui/program-output.tsx";
import { Code } from "./code.tsx";
import { type ChangedFile, filesOf } from "./patch.ts";

/** A file beyond either limit starts collapsed. */
const OPEN_FILES = 20;
const OPEN_LINES = 400;

export function Diff({ id, empty = "Nothing has changed yet." }: { id: string; empty?: string }) {
  return (
    <Loaded query={useDiffs(id)}>
      {(diffs) =>
        diffs.length === 0 ? (
          <Empty>{empty}</Empty>
        ) : (
          diffs.map((diff) => (
            <Fragment key={`${diff.workId}/${diff.repo}/${diff.taskId}`}>
              {diff.proposedPr && <PullRequestText {...diff.proposedPr} />}
              <RepoChanges diff={diff} pageId={id} />
            </Fragment>
          ))
        )
      }
    </Loaded>
  );
}

const PullRequestText = ({ repo, title, body }: ProposedPr) => (
  <Panel title={title} aside={`The pull request in ${repo}`}>
    <ProgramOutput text={body} />
  </Panel>
);

function RepoChanges({ diff, pageId }: { diff: RepoDiff; pageId: string }) {
  const { workId, repo, taskId, base, commit, patch, truncated } = diff;
  const files = useMemo(() => filesOf(patch), [patch]);
  return (
    <Panel
      title={[workId !== pageId && workId, repo, taskId && `task ${taskId}`].filter(Boolean).join(", ")}
      aside={`${counted(files.length, "file")} · ${base.slice(0, 7)}..${commit.slice(0, 7)}`}
    >
      <Rows of={files} empty="Nothing has changed.">
        {(file, index) => (
          <Collapsible
            summary={<FileSummary {...file} />}
            startsOpen={index < OPEN_FILES && file.lines.length <= OPEN_LINES}
          >
            {file.lines.length > 0 ? <Code lines={file.lines} /> : <Empty>No lines of text changed.</Empty>}
          </Collapsible>
        )}
      </Rows>
      {truncated && <Empty>The diff is cut here. The branch has the rest.</Empty>}
    </Panel>
  );
}

function FileSummary({ path, lines }: ChangedFile) {
  const count = (wanted: string) => lines.filter(({ kind }) => kind === wanted).length;
  return (
    <>
      <b className="mono clipped">{path}</b>
      <span className="mono toned aside" data-tone="good">
        +{count("added")}
      </span>
      <span className="mono toned" data-tone="bad">
        −{count("removed")}
      </span>
    </>
  );
}
