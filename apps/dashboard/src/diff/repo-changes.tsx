import "react-diff-view/style/index.css";
import "../styles/diff.css";
import { counted, patchedFiles, type RepoDiff, shortCommit } from "@candyland/contracts";
import { memo, useId, useMemo } from "react";
import { Alert } from "../ui/alerts.tsx";
import { Empty, Panel } from "../ui/panel.tsx";
import { FileDiff, LineCounts } from "./file-diff.tsx";
import { FileTree } from "./file-tree.tsx";

export const RepoChanges = memo(function RepoChanges({ diff }: { diff: RepoDiff }) {
  const { repo, taskId, base, commit, patch, truncated } = diff;
  const id = useId();
  const files = useMemo(() => patchedFiles(patch).map((file, n) => ({ file, anchor: `${id}-${n}` })), [patch, id]);
  const title = `Changes in ${repo}${taskId ? `, task ${taskId}` : ""}`;
  const aside = (
    <>
      {counted(files.length, "file")}
      <LineCounts files={files.map(({ file }) => file)} />
      <span className="mono">
        {shortCommit(base)}..{shortCommit(commit)}
      </span>
    </>
  );
  return (
    <>
      {truncated && (
        <Alert tone="warning" title={`The diff of ${repo} is too large, and is cut.`}>
          More has changed than is shown here. Check the work out to read the rest.
        </Alert>
      )}
      <Panel title={title} aside={aside}>
        {files.length === 0 ? (
          <Empty>Nothing has changed.</Empty>
        ) : (
          <div className="changes">
            <nav className="file-tree" aria-label={`Files: ${title}`}>
              <FileTree files={files} />
            </nav>
            <div>
              {files.map((entry) => (
                <FileDiff key={entry.anchor} repo={repo} commit={commit} {...entry} />
              ))}
            </div>
          </div>
        )}
      </Panel>
    </>
  );
});
