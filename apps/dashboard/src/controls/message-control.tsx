import type { WorkRecord } from "@candyland/contracts";
import { Textarea } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import type { ReactNode } from "react";
import type { Action } from "../api/actions.ts";
import { ActionButton } from "../ui/forms/action-button.tsx";
import { useDraft } from "../ui/forms/drafts.ts";
import { FormDialog } from "../ui/forms/form-dialog.tsx";
import { problemOf } from "../ui/forms/message.ts";

interface Props<Input, Output> {
  work: WorkRecord;
  name: string;
  /** A dialog that is open stays so when this turns false, so that nothing vanishes while the user types. */
  isOffered: boolean;
  label: string;
  needsText?: boolean;
  isDestructive?: boolean;
  action: Action<Input, Output>;
  /** `text` is undefined if it is blank. */
  toInput(text: string | undefined): Input;
  onSuccess?(output: Output): void;
  /** What the control will do. */
  children: ReactNode;
}

/** A control that takes a message. Its dialog stays open on a refusal, and the message is kept until it is sent. */
export function MessageControl<Input, Output>(props: Props<Input, Output>) {
  const { work, name, isOffered, label, needsText, isDestructive, action, toInput, onSuccess, children } = props;
  const [isOpen, { open, close }] = useDisclosure();
  const [draft, setDraft, discardDraft] = useDraft(work.id, name, "");
  const text = draft.trim() || undefined;
  const problem = problemOf(draft);
  const title = `${name} this ${work.kind}`;

  function send() {
    action.run(toInput(text), (output) => {
      discardDraft();
      close();
      onSuccess?.(output);
    });
  }

  return (
    <>
      {isOffered && (
        <ActionButton action={action} onClick={open}>
          {name}
        </ActionButton>
      )}
      {isOpen && (
        <FormDialog
          title={title}
          submit={title}
          isReady={text === undefined ? !needsText : !problem}
          isDestructive={isDestructive}
          action={action}
          onSubmit={send}
          onClose={close}
        >
          {children}
          <Textarea
            label={label}
            error={problem}
            rows={4}
            value={draft}
            onChange={({ target }) => setDraft(target.value)}
            data-autofocus
          />
        </FormDialog>
      )}
    </>
  );
}
