import { type ChildSummary, Decision, Escalation, type Reason } from "@candyland/contracts";
import { z } from "zod";
import type { WorkSpec } from "../../../config/settings/spec.ts";

/*
 * Where a parent and its children meet: orders and answers go down, and questions come up.
 * A child's ending is not sent: the parent is woken whenever a child's status changes, and reads it.
 */

interface ChildOrder
  extends Pick<
    z.input<typeof WorkSpec>,
    "instruction" | "repos" | "writable" | "demandedChecks" | "from" | "background" | "small"
  > {
  kind: "run" | "quest";
  title: string;
}

/** A child, with the time until which it waits. */
export type ChildStatus = ChildSummary & { resumeAt: string | null };

export const ChildQuestion = Escalation.extend({
  id: z.number(),
  /** The child's id. */
  from: z.string(),
  question: z.string(),
  /** What each action of an answer does in the child. */
  actions: z.record(z.string(), z.string()),
});
export type ChildQuestion = z.infer<typeof ChildQuestion>;

/** A decision, and the role that made it. */
export const Answer = Decision.extend({ role: Decision.shape.text });
export type Answer = z.infer<typeof Answer>;

/** A parent's side. Call `launch`, `answer` and `stop` where a step records, so that each happens exactly once. */
export interface ChildRunner {
  /** Creates a child, begins it, and returns its id. */
  launch(order: ChildOrder): string;
  status(id: string): ChildStatus;
  /** The children that have not ended, oldest first. */
  live(): Pick<ChildSummary, "id" | "title" | "status">[];
  oldestQuestion(ids: string[]): ChildQuestion | undefined;
  answer(question: ChildQuestion, answer: Answer): void;
  answersTo(id: string): Answer[];
  stop(id: string, reason: Reason): void;
}

/** A child's side. `key` tells its questions apart. */
export interface ParentLink {
  ask(key: string, question: Omit<ChildQuestion, "id" | "from">): void;
  answerTo(key: string): Answer | undefined;
}
