import { BuildReport } from "@candyland/contracts";
import { z } from "zod";
import type { Ending } from "../../engine/execution.ts";
import type { Context } from "../context.ts";
import { code, inline } from "../markdown.ts";
import type { PrBranch } from "./pr-branch.ts";

const Reported = z.object({ report: BuildReport });

/** What each agent said to each comment. The last word stands, unless its work was rolled back. */
function repliesOf({ id, store }: Context): Map<string, string> {
  const done = store.tasks
    .ofRun(id)
    .filter(({ state }) => state === "done")
    .map((task) => task.id);
  const reports = store.agents
    .ofWork(id, "reported")
    .filter(({ taskId }) => taskId === null || done.includes(taskId))
    .map((agent) => Reported.safeParse(store.agents.get(agent.id).outcome).data?.report);
  return new Map(reports.flatMap((report) => report?.replies ?? []).map(({ commentId, text }) => [commentId, text]));
}

/** Answers each comment. What happened comes from Candyland's own record, and only the explanation from an agent. */
export async function answerComments(
  run: Context,
  { pr, hosted }: PrBranch,
  { status, reason }: Ending,
): Promise<void> {
  const { id, store, forge, ports } = run;
  const commit = store.repos.ofWork(id)[0]?.delivered;
  const outcome = commit ? `Pushed ${commit.slice(0, 12)}.` : "Nothing was changed.";
  const shortfall =
    status === "failed" || status === "partial" ? `This is not all done: ${reason?.message}` : undefined;
  const replies = repliesOf(run);
  for (const { id: commentId, name, threadId } of pr.events.filter(({ kind }) => kind === "comment")) {
    const explanation = status === "failed" ? undefined : (replies.get(commentId) ?? store.work.get(id).summary);
    const said = [outcome, explanation, shortfall].flatMap((part) => (part ? inline(ports.redactor.likely(part)) : []));
    const body = [...(threadId === undefined ? [`To ${code(name)}:`] : []), ...said].join(" ");
    await run.step(`reply/${commentId}`, z.null(), async () => {
      await forge.conversations.say(hosted, pr.number, { key: `${id}:${commentId}`, body, threadId });
      return null;
    });
  }
}
