import type { EscalationRecord } from "@candyland/contracts";
import { Panel, Rows } from "../kit/panel.tsx";
import { inWords } from "../kit/wording.ts";

export function Escalations({ escalations }: { escalations: EscalationRecord[] }) {
  return (
    <Panel title="Escalations">
      <Rows of={escalations} empty="No question has come up.">
        {({ kind, from, question, answer }) => (
          <>
            <p className="quiet">
              {inWords(kind)} question from <span className="mono">{from}</span>
            </p>
            <p className="prose">{question}</p>
            <p className="prose answer">
              {answer ? `${inWords(answer.role)} (${answer.action}): ${answer.text}` : "Not answered yet."}
            </p>
          </>
        )}
      </Rows>
    </Panel>
  );
}
