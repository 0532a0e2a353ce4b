import { z } from "zod";
import type { RepoRow } from "../../store/scoped/work-store.ts";
import { RepoStates, stateOf, withRepoState } from "../../workspace/repo-states.ts";
import type { RunContext } from "../context.ts";
import { FlowEnding, failed } from "../shared/endings.ts";
import { problemsOf, refuseUnpublishable, Verification } from "../shared/jobs/verification.ts";
import { saveStates } from "../shared/pipeline/integrate.ts";
import { beginPass, PassResult, Unreviewed } from "../shared/pipeline/pass.ts";
import { hasUsersCommits } from "../shared/pipeline/users-commits.ts";
import type { Built } from "./build.ts";
import { BuildResult, type Executor, localExecutor } from "./executor.ts";
import { Start } from "./saved-work.ts";
import { ownBranch } from "./targets.ts";

/** A call of an executor's method, as it travels to a worker. */
export const Order = z.discriminatedUnion("method", [
  z.object({ method: z.enum(["plan", "build"]), start: Start }),
  z.object({ method: z.literal("review"), work: Unreviewed }),
]);
export type Order = z.infer<typeof Order>;

/**
 * What is left of an order that an earlier worker has begun. That worker may have merged, fixed or reviewed the work, so
 * the next one goes on from the commits in the rows, and relies only on a review of those.
 */
export function restOfOrder(order: Order, rows: RepoRow[]): Order {
  return order.method === "review"
    ? { ...order, work: { ...order.work, states: reached(order.work.states, rows), wasReviewed: false } }
    : { ...order, start: { ...order.start, states: reached(order.start.states, rows) } };
}

const reached = (earlier: RepoStates, rows: RepoRow[]): RepoStates =>
  rows.reduce(
    (states, { name, baseCommit: base, head, onto, checks }) =>
      head ? withRepoState(states, name, { base, head, onto: onto ?? undefined, checks }) : states,
    earlier,
  );

/** Stores each call as an order, which `services/remote/` takes to a worker through Temporal. */
export const remoteExecutor: Executor = {
  plan: (run, start) => send(run, { method: "plan", start }, FlowEnding),
  async build(run, start) {
    const built = await send(run, { method: "build", start }, BuildResult);
    if (built.kind === "ended") return built;
    const { firstPass } = built;
    if (firstPass.kind !== "no-change") return { ...built, firstPass: await unlessUnpublishable(run, firstPass) };
    return { ...built, firstPass: await reviewUsersCommits(run.scope("unchanged"), built) };
  },
  async review(pass, work) {
    // The rows must not be behind the order, since a second worker would go on from them.
    await saveStates(pass.scope("ordered"), work.states);
    return unlessUnpublishable(pass, await send(pass, { method: "review", work }, PassResult));
  },
};

/** Only the sidecar knows all of the user's secrets, so it looks once more at what a worker has committed. */
async function unlessUnpublishable(run: RunContext, result: PassResult): Promise<PassResult> {
  if (result.kind !== "reviewed") return result;
  for (const name of result.changed) {
    const { base, head, onto = base } = stateOf(result.states, name);
    const look = () => refuseUnpublishable(run, run.repo(name), head, [...new Set([onto, base])]);
    const found = await run.step(`publishable/${name}`, Verification, look);
    if (found.kind === "ok") continue;
    const summary = `The worker's commit in ${name} must not be published. A retry has that put right.`;
    return failed("commit-refused", [summary, ...problemsOf(found)].join("\n"));
  }
  return result;
}

/** A worker's first pass cannot take in the user's commits, and no other follows one that finds no change. */
async function reviewUsersCommits(pass: RunContext, { states: built, tasks }: Built): Promise<PassResult> {
  if (!(await hasUsersCommits(pass))) return { kind: "no-change" };
  const states = await pass.step("reached", RepoStates, () => reached(built, pass.store.repos()));
  const begun = await beginPass(pass, { states, tasks }, ownBranch, 1);
  return begun.kind === "unreviewed" ? remoteExecutor.review(pass, begun) : begun;
}

async function send<T>(run: RunContext, order: Order, schema: z.ZodType<T>): Promise<T> {
  const { store, key } = run;
  await run.record("order", () => store.addOrder(key, order));
  const result = await run.waitFor("result", schema, { read: () => schema.optional().parse(store.resultOfOrder(key)) });
  // The worker may have put other commands in force.
  for (const revised of store.spec().repos) Object.assign(run.repo(revised.name).spec, revised);
  return result;
}

/** What a worker does with an order. */
export const carryOut = (run: RunContext, order: Order): Promise<unknown> =>
  order.method === "review" ? localExecutor.review(run, order.work) : localExecutor[order.method](run, order.start);
