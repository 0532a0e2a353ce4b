import { itemOf, routes, tellStatuses, type WorkRecord } from "@candyland/contracts";
import { useAction } from "../api/actions.ts";
import { call } from "../api/client.ts";
import { MessageControl } from "./message-control.tsx";

export function Tell({ work }: { work: WorkRecord }) {
  const action = useAction(work.id, (text: string) => call(routes.tell, { params: itemOf(work.id), input: { text } }));
  return (
    <MessageControl
      work={work}
      name="Tell"
      isOffered={tellStatuses.includes(work.status)}
      label="Message"
      needsText
      action={action}
      toInput={(text = "") => text}
    >
      <p className="quiet">
        Its agents hear this at their next turn, and the review judges by it too. Work that has passed its review is
        reopened.
      </p>
    </MessageControl>
  );
}
