import type { WorkRecord } from "../records/work/record.ts";
import type { Task } from "../records/work/run.ts";

/** The labels that keep what Candyland saw for itself apart from what an agent wrote. */
export const sourceLabels = { observed: "Observed", claimed: "Claimed" } as const;

/** An agent's words, where there is only room for plain text. */
export const claimed = (text: string): string => `${sourceLabels.claimed}: ${text}`;

/** A run's summary is its agent's account. Candyland writes that of other work, and of a run without agents. */
export const isSummaryClaimed = (work: WorkRecord): boolean =>
  work.kind === "run" && (!work.verifies || "pr" in work.verifies);

/** The note of a task that is done is its agent's account. Any other note is Candyland's. */
export const taskNote = ({ state, note }: Pick<Task, "state" | "note">): string | null =>
  note && state === "done" ? claimed(note) : note;
