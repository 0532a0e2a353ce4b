import type { WorkRecord } from "../records/work/record.ts";
import { dateAndTime } from "./times.ts";

/** Why the commits of a piece of work cannot be read, as a clause. */
export const refsDropped = (at: string): string => `gc dropped its saved refs on ${dateAndTime(at)}`;

export const transcriptsDropped = (at: string): string => `gc dropped its transcripts on ${dateAndTime(at)}`;

/** A sentence on what `gc` has dropped of the work, if anything. */
export function droppedText({ transcriptsDroppedAt, refsDroppedAt }: WorkRecord): string | null {
  const clauses = [
    transcriptsDroppedAt && transcriptsDropped(transcriptsDroppedAt),
    refsDroppedAt && refsDropped(refsDroppedAt),
  ].filter(Boolean);
  return clauses.length > 0 ? `${clauses.join("; ")}.` : null;
}
