import { counted, type OfferSummary, type QuestRecord } from "@candyland/contracts";
import { useState } from "react";
import { useControl } from "../api/actions.ts";
import { useRecord } from "../api/queries.ts";
import { Approval, ownOffer } from "../approval/approval.tsx";
import { Headline } from "../assessment/commitments.tsx";
import { useUrlState } from "../layout/url-state.ts";
import { ActionButton } from "../ui/forms/action-button.tsx";
import { FormDialog } from "../ui/forms/form-dialog.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Empty, Panel, Rows } from "../ui/panel.tsx";
import { StateIcon } from "../ui/state.tsx";
import { Notices } from "../work/status-reason.tsx";
import { WorkLink } from "../work/work-link.tsx";

/** The runs that wait for approval, and the chosen one in full. The next is never put in its place unasked. */
export function WaitingRuns({ quest: { id, offers } }: { quest: QuestRecord }) {
  const { get, set } = useUrlState();
  const [first] = useState(offers[0]?.workId);
  const chosen = offers.find(({ workId }) => workId === (get("run") ?? first));
  return (
    <>
      <Panel title={`${counted(offers.length, "run")} to decide`} aside={<ApproveAll questId={id} offers={offers} />}>
        <Rows of={offers}>
          {(offer) => (
            <button
              type="button"
              className="row waiting-run"
              aria-pressed={offer === chosen}
              onClick={() => set({ run: offer.workId })}
            >
              <StateIcon state="needs-approval" />
              <b className="clipped">{offer.title}</b>
              <span className="quiet mono aside">{offer.workId}</span>
            </button>
          )}
        </Rows>
      </Panel>
      {chosen ? <WaitingRun key={chosen.workId} id={chosen.workId} /> : <Empty>Choose a run to decide about it.</Empty>}
    </>
  );
}

function WaitingRun({ id }: { id: string }) {
  return (
    <Loaded query={useRecord(id)}>
      {(run) => {
        if (run.kind !== "run") return null;
        const offer = ownOffer(run);
        return (
          <>
            <h2 className="chosen-run">
              <WorkLink work={run} />
            </h2>
            <Headline assessment={run} />
            <Notices work={run} />
            {offer && <Approval work={run} offer={offer} />}
          </>
        );
      }}
    </Loaded>
  );
}

/** It approves the runs that its dialog names, and is refused if the list has changed since that opened. */
function ApproveAll({ questId, offers }: { questId: string; offers: OfferSummary[] }) {
  const action = useControl(questId);
  const [named, setNamed] = useState<OfferSummary[]>();
  return (
    <>
      {offers.length > 1 && (
        <ActionButton action={action} onClick={() => setNamed(offers)}>
          Approve all {offers.length}
        </ActionButton>
      )}
      {named && (
        <FormDialog
          title={`Approve all ${named.length} runs?`}
          submit={`Deliver ${named.length} runs`}
          action={action}
          onSubmit={() =>
            action.run({ control: "approve", offers: named.map(({ id }) => id) }, () => setNamed(undefined))
          }
          onClose={() => setNamed(undefined)}
        >
          <p className="quiet">Each is delivered as it is, without any comment that you have not sent.</p>
          <Rows of={named}>{({ title }) => <b className="prose">{title}</b>}</Rows>
        </FormDialog>
      )}
    </>
  );
}
