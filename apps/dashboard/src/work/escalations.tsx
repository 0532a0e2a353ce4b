import { type EscalationRecord, sentenceCase } from "@candyland/contracts";
import { Panel, Rows } from "../ui/panel.tsx";

export function Escalations({ escalations }: { escalations: EscalationRecord[] }) {
  return (
    <Panel title="Escalations">
      <Rows of={escalations} empty="No question has come up.">
        {({ kind, from, question, answer }) => (
          <>
            <p className="quiet">
              {sentenceCase(kind)} question from <span className="mono">{from}</span>
            </p>
            <p className="prose">{question}</p>
            <p className="prose answer">
              {answer ? `${sentenceCase(answer.role)} (${answer.action}): ${answer.text}` : "Not answered."}
            </p>
          </>
        )}
      </Rows>
    </Panel>
  );
}
