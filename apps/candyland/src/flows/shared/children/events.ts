import { ChildSummary, isEnded, type Reason, type Status } from "@candyland/contracts";
import { z } from "zod";
import type { WaitCondition } from "../../../engine/waits.ts";
import type { ParentContext } from "../../context.ts";
import { ChildQuestion, type ChildStatus } from "./port.ts";

const ChildEvent = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("question"), question: ChildQuestion }),
  z.object({ kind: z.literal("ended"), child: ChildSummary }),
  z.object({ kind: z.literal("ready") }),
]);
type ChildEvent = z.infer<typeof ChildEvent>;

/** How many children a parent keeps active. Remote ones wait in the queue, so only the workers' slots limit them. */
export const childrenAtOnce = ({ spec, settings }: ParentContext): number =>
  spec.remote ? Number.POSITIVE_INFINITY : settings.concurrency;

/** What a parent waits for, beside its children's questions and endings. */
export interface ChildWait {
  /** The children whose endings the parent has not yet handled. */
  childIds(): string[];
  /** Whether the parent can go on although those children have nothing to say. */
  isReady(children: ChildStatus[]): boolean;
  /** What the parent waits for when no child is active, if not for its children. */
  waitingFor?: Reason;
  /** Whether that can come while a child is blocked. If not, the child's status is shown. */
  ignoresBlocked?: boolean;
  /** Whether children that wait for approval hold that up. If so, their status is shown. */
  needsApprovals?: boolean;
  /** Added to the reason that the parent takes from a child. */
  note?: string;
  poll?: WaitCondition<ChildEvent>["poll"];
}

/** What a parent waits for in one iteration of the loop, and what it does about each event. */
export interface ChildHandlers extends ChildWait {
  onEnded(child: ChildSummary): Promise<void>;
  onQuestion(question: ChildQuestion): Promise<void>;
  /** What the loop does when `isReady` says yes. */
  whenReady: "return" | "continue";
}

/**
 * The loop in which a quest or a campaign handles its children's events, one at a time.
 * `next` starts each iteration in a scope of its own, and ends the loop by returning nothing.
 */
export async function handleChildEvents<Parent extends ParentContext>(
  parent: Parent,
  next: (iteration: Parent) => ChildHandlers | Promise<ChildHandlers | undefined>,
): Promise<void> {
  for (let number = 1; ; number++) {
    const iteration = parent.scope(`${number}`);
    const handlers = await next(iteration);
    if (!handlers) return;

    const event = await nextEvent(iteration, handlers);
    if (event.kind === "ended") await handlers.onEnded(event.child);
    else if (event.kind === "question") await handlers.onQuestion(event.question);
    else if (handlers.whenReady === "return") return;
  }
}

function nextEvent(parent: ParentContext, wait: ChildWait): Promise<ChildEvent> {
  const { children } = parent;
  const statuses = () => wait.childIds().map((id) => children.status(id));
  const read = (): ChildEvent | undefined => {
    const present = statuses();
    const child = present.find(({ status }) => isEnded(status));
    if (child) return { kind: "ended", child };
    const question = children.oldestQuestion(wait.childIds());
    if (question) return { kind: "question", question };
    return wait.isReady(present) ? { kind: "ready" } : undefined;
  };
  return parent.waitFor("event", ChildEvent, { read, poll: wait.poll, status: () => derivedStatus(statuses(), wait) });
}

/** Of the statuses that its children have, a parent shows the first. */
const shownFirst: Status[] = ["waiting", "blocked", "needs-decision", "needs-approval", "paused"];

/** With no child running, a parent shows the status of what it waits for. */
function derivedStatus(children: ChildStatus[], { waitingFor, ignoresBlocked, needsApprovals, note }: ChildWait) {
  const withStatus = (status: Status) => children.filter((child) => child.status === status);
  if (withStatus("running").length > 0) return undefined;

  const blocked = withStatus("blocked");
  const isHeldByChild =
    withStatus("waiting").length > 0 ||
    (blocked.length > 0 && !ignoresBlocked) ||
    (withStatus("needs-approval").length > 0 && needsApprovals);
  if (waitingFor && !isHeldByChild) {
    const blocks = blocked.slice(0, 3).map(({ id, reason }) => `${id} is blocked: ${reason?.message}`);
    const message = [waitingFor.message, ...blocks].join("\n");
    return { status: "waiting" as const, reason: { ...waitingFor, message } };
  }

  const [first, ...others] = shownFirst.map(withStatus).find((found) => found.length > 0) ?? [];
  if (!first) return undefined;
  const who = others.length > 0 ? `${first.id} and ${others.length} more` : first.id;
  const heldUp = first.status === "needs-approval" && waitingFor?.message;
  const message = [`${who}: ${first.reason?.message}`, heldUp, note].filter(Boolean).join("\n");
  return {
    status: first.status,
    reason: first.reason && { code: first.reason.code, message },
    resumeAt: first.resumeAt ? Date.parse(first.resumeAt) : null,
  };
}
