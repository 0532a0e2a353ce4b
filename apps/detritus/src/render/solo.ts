import type { SoloRole, WorkEvent, WorkRecord } from "@candyland/contracts";
import { blank, type Line } from "./layout.ts";

/** The role of the one agent, if that is all the work is. */
export const soloRole = (work: WorkRecord): SoloRole | null => (work.kind === "run" ? work.role : null);

export const editsFiles = (role: SoloRole): boolean => role === "coder" || role === "debugger";

/** A single agent's answer, in full. */
export const answerLines = (work: WorkRecord): Line[] =>
  soloRole(work) && work.summary ? [{ text: work.summary.trim() }, blank] : [];

/** A single agent goes through none of a run's phases, whatever its record is moved to. */
export const withoutPhases = (events: WorkEvent[], work: WorkRecord): WorkEvent[] =>
  soloRole(work) ? events.filter(({ kind }) => kind !== "run.phase") : events;
