import type { ReviewArea } from "@candyland/contracts";
import { Panel, Rows } from "../ui/panel.tsx";

export function Routing({ areas }: { areas: ReviewArea[] }) {
  return (
    <Panel title="Review routing">
      <Rows of={areas} empty="No area is singled out for a person to review.">
        {({ area, reason, files, repo }) => (
          <>
            <b className="prose">{area}</b>
            <p className="prose">{reason}</p>
            <p className="prose mono quiet">
              {repo && `${repo}: `}
              {files.join(", ")}
            </p>
          </>
        )}
      </Rows>
    </Panel>
  );
}
