import { toldText, type WorkRecord } from "@candyland/contracts";
import { Rows } from "../ui/panel.tsx";
import { Ago } from "../ui/time.tsx";

const labels = { tell: "You told it", rework: "You sent it back" };

/** What the user has added since the launch. */
export function Told({ work }: { work: WorkRecord }) {
  return (
    <Rows of={work.told}>
      {(told) => (
        <>
          <p className="quiet">
            {labels[told.kind]} <Ago at={told.at} />
          </p>
          <p className="prose">{toldText(told, { namesRepos: work.repos.length > 1 })}</p>
        </>
      )}
    </Rows>
  );
}
