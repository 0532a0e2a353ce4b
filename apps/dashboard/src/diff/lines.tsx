import { useCallbackRef, useIntersection } from "@mantine/hooks";
import { type CSSProperties, type KeyboardEvent, use, useCallback, useMemo, useState } from "react";
import { type ChangeData, Diff, type EventMap, type GutterOptions, getChangeKey, type HunkData } from "react-diff-view";
import { CommentBox } from "./comment-box.tsx";
import { CommentsContext, type Place } from "./comments.ts";
import { tokensOf } from "./highlight.ts";

interface Props {
  file: Place;
  hunk: HunkData;
}

const signs = { insert: "+", delete: "−", normal: " " };

/** Until the lines first come near the screen they are plain text, which is cheap, and can be searched and read aloud. */
export function Lines({ file, hunk }: Props) {
  const { ref, entry } = useIntersection({ rootMargin: "400px" });
  const [wasNear, setWasNear] = useState(false);
  if (entry?.isIntersecting && !wasNear) setWasNear(true);
  if (wasNear) return <LineTable file={file} hunk={hunk} />;
  return (
    <pre ref={ref} className="plain-lines" style={{ "--lines": hunk.changes.length } as CSSProperties}>
      {hunk.changes.map(({ type, content }) => `${signs[type]} ${content}\n`).join("")}
    </pre>
  );
}

function lineOf(change: ChangeData) {
  const number = change.type === "normal" ? change.newLineNumber : change.lineNumber;
  return { number, isRemoved: change.type === "delete", code: change.content };
}

/** What `Diff` is given stays the same from one render to the next, so that typing a comment redraws no other lines. */
function LineTable({ file, hunk }: Props) {
  const comments = use(CommentsContext);
  const hunks = useMemo(() => [hunk], [hunk]);
  const tokens = useMemo(() => tokensOf(hunk, file.file), [hunk, file.file]);

  const open = useCallbackRef((change: ChangeData) => {
    const place = { ...file, line: lineOf(change) };
    if (!comments?.at(place)) comments?.write(place, "");
  });
  const gutterEvents = useMemo((): EventMap => ({ onClick: ({ change }) => change && open(change) }), [open]);
  const renderGutter = useCallback(
    ({ change, side, renderDefault }: GutterOptions) =>
      side === "new" ? <LineButton change={change} isFirst={change === hunk.changes[0]} /> : renderDefault(),
    [hunk],
  );

  const ofFile = comments?.all.some((comment) => comment.file === file.file) ? hunk.changes : [];
  const boxes = ofFile.flatMap((change) => {
    const key = getChangeKey(change);
    const comment = comments?.at({ ...file, line: lineOf(change) });
    return comments && comment ? [[key, <CommentBox key={key} comment={comment} comments={comments} />]] : [];
  });
  return (
    <Diff
      viewType="unified"
      diffType="modify"
      hunks={hunks}
      tokens={tokens}
      widgets={boxes.length > 0 ? Object.fromEntries(boxes) : undefined}
      {...(comments && { gutterEvents, renderGutter, className: "commentable" })}
    />
  );
}

/** Its click reaches the gutter. Only a section's first line is a stop for Tab, and the arrow keys lead to the others. */
function LineButton({ change, isFirst }: { change: ChangeData; isFirst: boolean }) {
  const { number, isRemoved } = lineOf(change);
  return (
    <button
      type="button"
      aria-label={`Comment on ${isRemoved ? "removed line" : "line"} ${number}`}
      tabIndex={isFirst ? 0 : -1}
      onKeyDown={focusNeighbour}
    >
      {!isRemoved && number}
    </button>
  );
}

const directions: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

function focusNeighbour(event: KeyboardEvent<HTMLElement>) {
  const direction = directions[event.key];
  if (!direction) return;
  event.preventDefault();
  const buttons = [...document.querySelectorAll<HTMLElement>(".diff-gutter > button")];
  buttons[buttons.indexOf(event.currentTarget) + direction]?.focus();
}
