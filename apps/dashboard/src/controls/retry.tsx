import {
  dollars,
  doubledCap,
  itemOf,
  pagePath,
  type RetryInput,
  routes,
  tokens,
  type WorkRecord,
  whyNoRetry,
} from "@candyland/contracts";
import { Checkbox } from "@mantine/core";
import { useState } from "react";
import { useNavigate } from "react-router";
import { useAction } from "../api/actions.ts";
import { call } from "../api/client.ts";
import { useUrlState } from "../layout/url-state.ts";
import { MessageControl } from "./message-control.tsx";

export function Retry({ work }: { work: WorkRecord }) {
  const action = useAction(work.id, (input: RetryInput) => call(routes.retry, { params: itemOf(work.id), input }));
  const navigate = useNavigate();
  const { linkTo } = useUrlState();
  const [raisesCap, setRaisesCap] = useState(false);
  const cap = doubledCap(work);
  return (
    <MessageControl
      work={work}
      name="Retry"
      isOffered={whyNoRetry(work) === undefined && !work.successor}
      label="What to do differently (optional)"
      action={action}
      toInput={(text) => ({ text, ...(raisesCap && cap) })}
      onSuccess={(next) => navigate(linkTo(pagePath(next)))}
    >
      <p className="quiet">A new {work.kind} starts at once, with the same intent, level, checks and caps.</p>
      {cap && (
        <Checkbox
          size="xs"
          label={`Double the cap, to ${cap.costCap ? dollars(cap.costCap) : tokens(cap.tokenCap ?? 0)}`}
          checked={raisesCap}
          onChange={({ target }) => setRaisesCap(target.checked)}
        />
      )}
    </MessageControl>
  );
}
