import { offeredControls, sentenceCase, type WorkRecord } from "@candyland/contracts";
import { useControl } from "../api/actions.ts";
import { ErrorMessage } from "../ui/alerts.tsx";
import { ActionButton } from "../ui/forms/action-button.tsx";
import { Checkout } from "./checkout.tsx";
import { MessageControl } from "./message-control.tsx";
import { Retry } from "./retry.tsx";
import { Tell } from "./tell.tsx";

/** Each control is offered only where it acts. Approving and rejecting are done beside the change that they decide. */
export function Controls({ work }: { work: WorkRecord }) {
  const action = useControl(work.id);
  const offered = offeredControls(work);
  const instant = offered.filter((control) => control !== "stop");
  return (
    <div className="row wrapping controls">
      <ErrorMessage error={action.error} />
      <Tell work={work} />
      <Checkout work={work} />
      <Retry work={work} />
      {instant.map((control) => (
        <ActionButton
          key={control}
          action={action}
          variant={control === "resume" ? "filled" : "default"}
          onClick={() => action.run({ control })}
        >
          {sentenceCase(control)}
        </ActionButton>
      ))}
      <Stop work={work} isOffered={offered.includes("stop")} />
    </div>
  );
}

function Stop({ work, isOffered }: { work: WorkRecord; isOffered: boolean }) {
  const action = useControl(work.id);
  return (
    <MessageControl
      work={work}
      name="Stop"
      isOffered={isOffered}
      label="Reason (optional)"
      isDestructive
      action={action}
      toInput={(reason) => ({ control: "stop" as const, reason })}
    >
      <p className="quiet">It ends with all that is under it, and cannot be resumed. Its work is kept.</p>
    </MessageControl>
  );
}
