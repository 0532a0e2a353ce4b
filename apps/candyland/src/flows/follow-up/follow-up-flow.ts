import type { Reason, Review } from "@candyland/contracts";
import type { Ending, Flow } from "../../engine/execution.ts";
import { Context, type Ports } from "../context.ts";
import { awaitApproval } from "../delivery.ts";
import { failed } from "../endings.ts";
import { release } from "../release.ts";
import { build } from "../run/build.ts";
import { endingOf, nothingToDeliver } from "../run/deliver.ts";
import { conflictsWithBase, integrate, mergeIntoWhole, mergeTasks, unresolved } from "../run/integrate.ts";
import { enter } from "../run/phase.ts";
import { prepare } from "../run/prepare.ts";
import { reportOnly } from "../run/report-only.ts";
import { review } from "../run/review.ts";
import { readTasks } from "../run/tasks.ts";
import { advanced, Footing, footingIn, headsOf, type Standing } from "../standing.ts";
import { PrBranch } from "./pr-branch.ts";
import { answerComments } from "./replies.ts";
import { publishVerdicts, rejudge } from "./verdicts.ts";

const OVER = failed("pr-closed", "The pull request was merged or closed, so nothing was pushed.").ending;

/** A run on a pull request's own branch: the same build, checks and review, and then a push to that branch. */
async function followUp(run: Context): Promise<Ending> {
  await run.confirmAccounts();
  const branch = new PrBranch(run);
  const { events } = branch.pr;
  const start = await startOnBranch(run, branch);
  if (!start) return OVER;
  if (run.work.autonomyLevel === "L1") return reportOnly(run, start, []);

  const isOnlyConflict = events.length > 0 && events.every(({ kind }) => kind === "conflict");
  const built = isOnlyConflict ? { kind: "built" as const, cap: null } : await build(run, start, []);
  const ending =
    built.kind === "ended" ? built.ending : await amend(run, branch, await mergeTasks(run, start), built.cap);
  if (ending === OVER || !events.some(({ kind }) => kind === "comment")) return ending;

  // At L2 not even a reply goes out unapproved.
  if (ending.status === "failed" && run.work.autonomyLevel === "L2") return ending;
  if (ending.status === "no-change") await awaitApproval(run, "replies", headsOf(start));
  await answerComments(run, branch, ending);
  return ending;
}

/** The branch's tip, measured from the commit at which it left its base. */
async function startOnBranch(run: Context, branch: PrBranch): Promise<Standing | undefined> {
  const { name, clone } = branch.repo;
  const prepared = footingIn(await prepare(run), name);
  const head = await branch.tip("start");
  if (!head) return undefined;
  const isRecalled = () => Boolean(run.store.repos.ofWork(run.id)[0]?.start);
  const measure = async () =>
    isRecalled() ? prepared : { ...prepared, head, base: await clone.git.read(["merge-base", prepared.base, head]) };
  const footing = await run.step("start", Footing, measure, ({ base, head }) =>
    run.store.repos.update(run.id, name, { baseCommit: base, start: head }),
  );
  return { [name]: footing };
}

/** Takes in what people have pushed meanwhile, and the base if that conflicts. Then checks, reviews and pushes. */
async function amend(run: Context, branch: PrBranch, built: Standing, cap: Reason | null): Promise<Ending> {
  const { repo, pr } = branch;
  let standing = built;
  let lastReview: Review | undefined;
  for (let pass = 1; ; pass++) {
    const key = `pass-${pass}`;
    await enter(run, key, "Integrate");
    const tip = await branch.tip(key);
    if (!tip) return OVER;
    const merged = await mergeIntoWhole(run, `${key}/pushes`, repo, standing, { commit: tip, what: pr.branch });
    if (merged.kind !== "sound")
      return unresolved(merged, "conflict", `What was pushed to ${pr.branch} could not be merged.`).ending;
    if (!("wasClean" in merged && merged.wasClean)) lastReview = undefined;
    standing = advanced(standing, repo.name, { head: merged.commit });

    const mergeBases = await conflictsWithBase(run, key, { standing, changed: [repo.name] });
    if (merged.commit === tip && !mergeBases) return nothingToDeliver(await readTasks(run, `${key}/tasks`), cap);
    const candidate = await integrate(run, `${key}/integrate`, standing, { mergeBases });
    if (candidate.kind === "ended") return candidate.ending;

    await enter(run, `${key}/review`, "Review");
    const reviewed = await review(run, `${key}/review`, candidate, lastReview);
    if (reviewed.kind === "ended") return reviewed.ending;
    const judged = await rejudge(run, key, branch, reviewed);
    if (judged?.kind === "ended") return judged.ending;

    await enter(run, `${key}/push`, "PR");
    await awaitApproval(run, key, headsOf(reviewed.standing));
    if (await branch.push(key, footingIn(reviewed.standing, repo.name).head)) {
      const missed = judged ? await publishVerdicts(run, branch, judged) : [];
      return missed.length > 0
        ? { status: "partial", reason: { code: "commitment-missed", message: missed.join("\n") } }
        : endingOf(reviewed, cap);
    }
    ({ standing, review: lastReview } = reviewed);
  }
}

export const followUpFlow = (ports: Ports): Flow => ({
  version: 1,
  run: (execution) => followUp(new Context(ports, execution)),
  release: (work) => release(ports, work),
});
