import { type Control, limits, offeredControls, sentenceCase, type WorkRecord } from "@candyland/contracts";
import { Button, Group, TextInput } from "@mantine/core";
import { useState } from "react";
import { useControl } from "../api/actions.ts";
import { ActionButton } from "../ui/action-button.tsx";
import { ErrorMessage } from "../ui/alerts.tsx";
import { Dialog } from "../ui/dialog.tsx";

/** These end the work permanently, so they are confirmed first. */
const endingControls: Control[] = ["stop", "reject"];
/** These let the work continue, so their buttons are highlighted. */
const primaryControls: Control[] = ["approve", "resume"];

export function Controls({ work }: { work: WorkRecord }) {
  const action = useControl(work.id);
  const [ending, setEnding] = useState<Control>();
  return (
    <div className="row wrapping controls">
      <ErrorMessage error={action.error} />
      {offeredControls(work.status).map((control) => (
        <ActionButton
          key={control}
          variant={primaryControls.includes(control) ? "filled" : "default"}
          action={action}
          onClick={() => (endingControls.includes(control) ? setEnding(control) : action.run({ control }))}
        >
          {sentenceCase(control)}
        </ActionButton>
      ))}
      {ending && (
        <Confirmation
          action={`${sentenceCase(ending)} this ${work.kind}`}
          onConfirm={(reason) => action.run({ control: ending, reason })}
          onClose={() => setEnding(undefined)}
        />
      )}
    </div>
  );
}

interface ConfirmationProps {
  action: string;
  onConfirm(reason: string | undefined): void;
  onClose(): void;
}

function Confirmation({ action, onConfirm, onClose }: ConfirmationProps) {
  function submit(form: FormData) {
    onConfirm(String(form.get("reason")).trim() || undefined);
    onClose();
  }
  return (
    <Dialog isOpen title={`${action}?`} onClose={onClose}>
      <form action={submit} className="stack">
        <p className="quiet">It ends with all that is under it, and cannot be resumed. Its work is kept.</p>
        <TextInput name="reason" label="Reason (optional)" maxLength={limits.messageCharacters} data-autofocus />
        <Group justify="end" gap="xs">
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="filled" color="red.9">
            {action}
          </Button>
        </Group>
      </form>
    </Dialog>
  );
}
