import { Button, Group } from "@mantine/core";
import type { ReactNode, SubmitEvent } from "react";
import { ErrorMessage } from "../alerts.tsx";
import { Dialog } from "./dialog.tsx";

interface Props {
  title: string;
  /** The label of the button that acts. */
  submit: string;
  isReady?: boolean;
  isDestructive?: boolean;
  action: { isPending: boolean; error: Error | null };
  onSubmit(): void;
  onClose(): void;
  children: ReactNode;
}

/** Asks before an action. It stays open if that fails, and says why. */
export function FormDialog({
  title,
  submit,
  isReady = true,
  isDestructive,
  action,
  onSubmit,
  onClose,
  children,
}: Props) {
  function send(event: SubmitEvent) {
    event.preventDefault();
    onSubmit();
  }
  return (
    <Dialog isOpen title={title} onClose={onClose}>
      <form onSubmit={send} className="stack">
        {children}
        <ErrorMessage error={action.error} />
        <Group justify="end" gap="xs">
          <Button onClick={onClose}>Cancel</Button>
          <Button
            type="submit"
            variant="filled"
            color={isDestructive ? "red.9" : undefined}
            disabled={!isReady || action.isPending}
          >
            {submit}
          </Button>
        </Group>
      </form>
    </Dialog>
  );
}
