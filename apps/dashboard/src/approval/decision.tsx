import { counted, type Kind, type Offer } from "@candyland/contracts";
import { Textarea, TextInput } from "@mantine/core";
import { useState } from "react";
import { useControl } from "../api/actions.ts";
import { CommentBox } from "../diff/comment-box.tsx";
import { type Comments, findingOf, keyOf, written } from "../diff/comments.ts";
import { ErrorMessage } from "../ui/alerts.tsx";
import { ActionButton } from "../ui/forms/action-button.tsx";
import { useDraft } from "../ui/forms/drafts.ts";
import { FormDialog } from "../ui/forms/form-dialog.tsx";
import { problemOf } from "../ui/forms/message.ts";

interface Props {
  kind: Kind;
  offer: Offer;
  comments: Comments;
}

/** Approve, send back or reject. */
export function Decision({ kind, offer, comments }: Props) {
  const action = useControl(offer.workId);
  const [dialog, setDialog] = useState<"approve" | "rework" | "reject">();
  const unsent = written(comments).length;
  const approve = () => action.run({ control: "approve", offers: [offer.id] }, comments.discard);
  const close = () => setDialog(undefined);
  return (
    <section className="row wrapping" aria-label="Your decision">
      {action.error ? (
        <ErrorMessage error={action.error} />
      ) : (
        <span className="quiet">
          {unsent > 0 ? `${counted(unsent, "comment")} to send back` : "Click a line's number to comment on it."}
        </span>
      )}
      <span className="row aside">
        <ActionButton action={action} onClick={() => setDialog("reject")}>
          Reject
        </ActionButton>
        <ActionButton action={action} onClick={() => setDialog("rework")}>
          Send back
        </ActionButton>
        <ActionButton action={action} variant="filled" onClick={unsent > 0 ? () => setDialog("approve") : approve}>
          Approve
        </ActionButton>
      </span>
      {dialog === "approve" && (
        <FormDialog
          title="Approve without your comments?"
          submit="Approve as it is"
          action={action}
          onSubmit={approve}
          onClose={close}
        >
          <p className="quiet">No agent has read your {counted(unsent, "comment")}. Approving discards them.</p>
        </FormDialog>
      )}
      {dialog === "rework" && <ReworkDialog kind={kind} offer={offer} comments={comments} onClose={close} />}
      {dialog === "reject" && <RejectDialog kind={kind} offer={offer} comments={comments} onClose={close} />}
    </section>
  );
}

function ReworkDialog({ kind, offer, comments, onClose }: Props & { onClose(): void }) {
  const action = useControl(offer.workId);
  const [text, setText, discardText] = useDraft(offer.workId, "rework", "");
  const offered = offer.commits.map(({ commit }) => commit);
  const findings = written(comments).map((comment) => findingOf(comment, offered));
  const texts = [text, ...comments.all.map((comment) => comment.text)];
  // A box stays while its text is being replaced.
  const [listed] = useState(() => written(comments).map(keyOf));

  function send() {
    const input = { rework: text.trim() || undefined, findings: findings.length > 0 ? findings : undefined };
    action.run({ control: "reject", offers: [offer.id], ...input }, () => {
      discardText();
      comments.discard();
      onClose();
    });
  }
  return (
    <FormDialog
      title={`Send this ${kind} back?`}
      submit={findings.length > 0 ? `Send back with ${counted(findings.length, "comment")}` : "Send it back"}
      isReady={texts.some((one) => one.trim() !== "") && !texts.some(problemOf)}
      action={action}
      onSubmit={send}
      onClose={onClose}
    >
      <p className="quiet">It is changed, checked and reviewed, and then waits for your approval again.</p>
      <Textarea
        label={findings.length > 0 ? "What else should change? (optional)" : "What should change?"}
        value={text}
        onChange={({ target }) => setText(target.value)}
        error={problemOf(text)}
        rows={3}
        data-autofocus
      />
      {comments.all
        .filter((comment) => listed.includes(keyOf(comment)))
        .map((comment) => (
          <CommentBox key={keyOf(comment)} comment={comment} comments={comments} />
        ))}
    </FormDialog>
  );
}

function RejectDialog({ kind, offer, comments, onClose }: Props & { onClose(): void }) {
  const action = useControl(offer.workId);
  const [reason, setReason, discardReason] = useDraft(offer.workId, "rejection", "");
  const reject = () =>
    action.run({ control: "reject", offers: [offer.id], reason: reason.trim() || undefined }, () => {
      discardReason();
      comments.discard();
    });
  return (
    <FormDialog
      title={`Reject this ${kind}?`}
      submit={`Reject this ${kind}`}
      isReady={!problemOf(reason)}
      isDestructive
      action={action}
      onSubmit={reject}
      onClose={onClose}
    >
      <p className="quiet">It ends, and nothing is delivered. Its work is kept. To have it changed, send it back.</p>
      <TextInput
        label="Reason (optional)"
        value={reason}
        onChange={({ target }) => setReason(target.value)}
        error={problemOf(reason)}
        data-autofocus
      />
    </FormDialog>
  );
}
