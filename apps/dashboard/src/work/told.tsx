import { toldText, type Told as Words, type WorkRecord } from "@candyland/contracts";
import { Rows } from "../ui/panel.tsx";
import { Ago } from "../ui/time.tsx";

const labels = { tell: "You told it", rework: "You sent it back" };

function withReposNamed({ text, findings }: Words) {
  const named = findings?.map((one) => (one.repo ? { ...one, file: `In ${one.repo}, ${one.file}` } : one));
  return { text, findings: named };
}

/** What the user has added since the launch. */
export function Told({ work }: { work: WorkRecord }) {
  return (
    <Rows of={work.told}>
      {(told) => (
        <>
          <p className="quiet">
            {labels[told.kind]} <Ago at={told.at} />
          </p>
          <p className="prose">{toldText(work.repos.length > 1 ? withReposNamed(told) : told)}</p>
        </>
      )}
    </Rows>
  );
}
