import { type Checkpoint, type DecideInput, routes } from "@candyland/contracts";
import { Textarea } from "@mantine/core";
import { useAction } from "../api/actions.ts";
import { call } from "../api/client.ts";
import { ErrorMessage } from "../ui/alerts.tsx";
import { ActionButton } from "../ui/forms/action-button.tsx";
import { useDraft } from "../ui/forms/drafts.ts";
import { Panel, Rows } from "../ui/panel.tsx";
import { ProgramOutput } from "../ui/text/program-output.tsx";

/** The failed tasks of an attended run, each with the user's four choices. */
export function Checkpoints({ runId, checkpoints }: { runId: string; checkpoints: Checkpoint[] }) {
  return (
    <Panel title="Your decision">
      <Rows of={checkpoints} keyOf={({ taskId }) => taskId}>
        {(checkpoint) => <Choices runId={runId} {...checkpoint} />}
      </Rows>
    </Panel>
  );
}

function Choices({ runId, taskId, title, goal, failure }: Checkpoint & { runId: string }) {
  const decide = useAction(runId, (input: DecideInput) => call(routes.decide, { params: { id: runId }, input }));
  const [newGoal, setNewGoal, discardGoal] = useDraft<string | null>(runId, `goal ${taskId}`, null);
  const choice = (label: string, onClick: () => void) => (
    <ActionButton action={decide} onClick={onClick}>
      {label}
    </ActionButton>
  );
  return (
    <div className="stack">
      <p className="prose">
        <b>{title}</b> failed, and was rolled back.
      </p>
      <ProgramOutput text={failure} />
      {newGoal !== null && (
        <Textarea
          label="The task's goal"
          value={newGoal}
          onChange={({ target }) => setNewGoal(target.value)}
          rows={4}
          autoFocus
        />
      )}
      <div className="row wrapping">
        {newGoal === null ? (
          <>
            {choice("Retry", () => decide.run({ taskId, action: "retry" }))}
            {choice("Edit", () => setNewGoal(goal))}
            {choice("Skip", () => decide.run({ taskId, action: "skip" }))}
            {choice("Abort", () => decide.run({ taskId, action: "abort" }))}
          </>
        ) : (
          <>
            {choice("Try this goal", () => decide.run({ taskId, action: "edit", goal: newGoal }, discardGoal))}
            {choice("Cancel", discardGoal)}
          </>
        )}
        <ErrorMessage error={decide.error} />
      </div>
    </div>
  );
}
