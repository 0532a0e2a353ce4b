import { ChildSummary, Escalation, isEnded, type Reason, type Status } from "@candyland/contracts";
import { z } from "zod";
import type { Watch } from "../engine/pace.ts";
import { WorkSpec } from "../settings/spec.ts";
import { createWork } from "../store/creation.ts";
import { childSummary } from "../store/records.ts";
import { idsOf, type WorkRow } from "../store/work-rows.ts";
import { headline } from "../text.ts";
import type { Context } from "./context.ts";
import type { Answer } from "./leads.ts";

/*
 * Where a parent and its children meet. Only JSON crosses: an order and answers go down; questions and endings come up.
 */

export interface ChildOrder
  extends Pick<z.input<typeof WorkSpec>, "instruction" | "repos" | "writable" | "demandedChecks" | "background"> {
  kind: "run" | "quest";
  title: string;
}

/** Creates a child and begins it. Called inside a step's transaction, so that it happens exactly once. */
export function launchChild(parent: Context, { kind, title, ...order }: ChildOrder): string {
  const { store, environments, lifecycle, redactor } = parent.ports;
  const { settings, verify, background, issue } = parent.spec;
  const { questId, campaignId } = idsOf(parent.work);
  const deliver = campaignId ? "branch" : parent.spec.deliver;
  const spec = WorkSpec.parse({
    ...order,
    background: { ...background, ...order.background },
    settings,
    verify,
    issue,
    deliver,
    surface: parent.work.kind,
  });
  const fields = {
    kind,
    title: headline(redactor.likely(title)),
    autonomyLevel: parent.work.autonomyLevel,
    repos: spec.repos,
    tokenCap: kind === "run" ? settings.runTokenCap : settings.questTokenCap,
    costCap: null,
    estimate: null,
    notices: [],
    parentId: parent.id,
    questId,
    campaignId,
  };
  const source = environments.isFromLaunch(parent.id) ? "launch" : "resume";
  const { intent, env } = parent.employer;
  const { id } = createWork(store, fields, { intent, spec }, (id) => environments.hold(id, env, source));
  lifecycle.move(id, "running");
  return id;
}

const QuestionNews = Escalation.extend({
  id: z.number(),
  from: z.string(),
  question: z.string(),
  actions: z.record(z.string(), z.string()),
});
export type QuestionNews = z.infer<typeof QuestionNews>;

const News = z.discriminatedUnion("news", [
  QuestionNews.extend({ news: z.literal("question") }),
  z.object({ news: z.literal("ending"), child: ChildSummary }),
  z.object({ news: z.literal("ready") }),
]);
type News = z.infer<typeof News>;

export interface Vigil {
  /** The children whose endings the parent has not yet taken in. */
  childIds(): string[];
  /** Whether the parent can go on without further news. */
  isReady?(children: WorkRow[]): boolean;
  /** What the parent waits for when no child is at work, if not for its children. */
  waitingFor?: Reason;
  /** Whether that can come while a child is blocked. If not, the child's status is shown. */
  outwaitsBlocks?: boolean;
  poll?: Watch<News>["poll"];
}

/** The next thing that a parent must act on. Meanwhile, with nothing running, it shows the status of what it waits for. */
export function nextNews({ id, store, execution }: Context, key: string, vigil: Vigil): Promise<News> {
  const { childIds, isReady, poll } = vigil;
  const children = () => childIds().map((childId) => store.work.get(childId));
  const look = (): News | undefined => {
    const present = children();
    const ended = present.find(({ status }) => isEnded(status));
    if (ended) return { news: "ending", child: childSummary(store, ended) };
    const question = store.escalations.oldestOpen(id, childIds());
    if (question) return { news: "question", ...question };
    return isReady?.(present) ? { news: "ready" } : undefined;
  };
  return execution.when(key, News, { look, poll, showing: () => mirror(children(), vigil) });
}

const mostPressingFirst: Status[] = ["blocked", "needs-decision", "needs-approval", "paused"];

function mirror(children: WorkRow[], { waitingFor, outwaitsBlocks }: Vigil) {
  const withStatus = (status: Status) => children.filter((child) => child.status === status);
  if (withStatus("running").length > 0) return undefined;
  const blocks = withStatus("blocked").map(({ id, reason }) => `${id} is blocked: ${reason?.message}`);
  if (waitingFor && withStatus("waiting").length === 0 && (outwaitsBlocks || blocks.length === 0)) {
    return {
      status: "waiting" as const,
      reason: { ...waitingFor, message: [waitingFor.message, ...blocks.slice(0, 3)].join("\n") },
    };
  }
  const [first, ...others] =
    ["waiting" as const, ...mostPressingFirst].map(withStatus).find((found) => found.length > 0) ?? [];
  if (!first) return undefined;
  const who = others.length > 0 ? `${first.id} and ${others.length} more` : first.id;
  return {
    status: first.status,
    reason: first.reason && { code: first.reason.code, message: `${who}: ${first.reason.message}` },
    resumeAt: first.resumeAt ? Date.parse(first.resumeAt) : null,
  };
}

/** Hands an answer down. Called inside a step's transaction. */
export function answerChild({ store, ports }: Context, { id, from }: QuestionNews, answer: Answer): void {
  store.escalations.answer(id, answer);
  ports.lifecycle.rouse(from);
}
