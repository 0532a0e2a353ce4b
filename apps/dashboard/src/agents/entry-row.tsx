import { Highlight } from "@mantine/core";
import { ControlledFold } from "../kit/fold.tsx";
import { Output } from "../kit/output.tsx";
import { StateIcon } from "../kit/state.tsx";
import { type Entry, gistOf } from "./entries.ts";

interface Props {
  entry: Entry;
  search: string;
  /** Kept by the list, because a row that scrolls out of view is unmounted. */
  unfolded: Set<number>;
}

export function EntryRow({ entry, search, unfolded }: Props) {
  switch (entry.kind) {
    case "text":
      if (!search) return <p className="prose">{entry.text}</p>;
      return (
        <Highlight className="prose" highlight={search}>
          {entry.text}
        </Highlight>
      );
    case "event":
      return (
        <p className="prose toned" data-tone={entry.tone}>
          {entry.text}
        </p>
      );
    case "tool":
      return (
        <ControlledFold
          isOpen={unfolded.has(entry.seq)}
          onToggle={() => (unfolded.has(entry.seq) ? unfolded.delete(entry.seq) : unfolded.add(entry.seq))}
          summary={
            <>
              <b className="mono">{entry.tool}</b>
              <span className="mono quiet clipped">{gistOf(entry)}</span>
              {entry.result?.isError && <StateIcon state="failed" />}
            </>
          }
        >
          <Output text={entry.input} />
          {entry.result && <Output text={entry.result.text} />}
        </ControlledFold>
      );
  }
}
