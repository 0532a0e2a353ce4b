import type { Phase } from "@candyland/contracts";
import type { Ending, Flow } from "../../engine/execution.ts";
import { Context, type Ports } from "../context.ts";
import { awaitApproval } from "../delivery.ts";
import { release } from "../release.ts";
import { headsOf } from "../standing.ts";
import { build } from "./build.ts";
import { deliver, nothingToDeliver } from "./deliver.ts";
import { conflictsWithBase, integrate, mergeTasks } from "./integrate.ts";
import { prepare } from "./prepare.ts";
import { reportOnly } from "./report-only.ts";
import { review } from "./review.ts";
import { takeUpSavedWork } from "./saved-work.ts";
import { watchCheckouts } from "./stray-edits.ts";

/** A base that keeps moving into conflict cannot hold delivery back for longer than this many passes. */
const MOST_PASSES = 3;

/** One instruction, from a fresh base to a reviewed pull request. */
async function carryOutRun(run: Context): Promise<Ending> {
  await run.confirmAccounts();
  const start = await takeUpSavedWork(run, await prepare(run));
  if (start.kind === "ended") return start.ending;
  if (run.work.autonomyLevel === "L1") return reportOnly(run, start.standing, start.background);

  const reportStrayEdits = await watchCheckouts(run);
  const built = await build(run, start.standing, start.background);
  await reportStrayEdits();
  if (built.kind === "ended") return built.ending;

  await enter(run, "integrate", "Integrate");
  let standing = await mergeTasks(run, start.standing);
  for (let pass = 1; ; pass++) {
    const key = `pass-${pass}`;
    const candidate = await integrate(run, `${key}/integrate`, standing);
    if (candidate.kind === "ended") return candidate.ending;
    if (candidate.changed.length === 0) return nothingToDeliver(candidate.tasks, built.cap);

    await enter(run, `${key}/review`, "Review");
    const reviewed = await review(run, `${key}/review`, candidate);
    if (reviewed.kind === "ended") return reviewed.ending;
    if (reviewed.changed.length === 0) return nothingToDeliver(reviewed.tasks, built.cap);

    await enter(run, `${key}/deliver`, "PR");
    await awaitApproval(run, key, headsOf(reviewed.standing));
    if (pass === MOST_PASSES || !(await conflictsWithBase(run, key, reviewed)))
      return deliver(run, reviewed, built.cap);

    await enter(run, `${key}/conflict`, "Integrate");
    standing = reviewed.standing;
  }
}

function enter(run: Context, key: string, phase: Phase): Promise<void> {
  return run.execution.record(`${key}/phase`, () => {
    run.store.work.update(run.id, { phase });
    run.execution.emit({ kind: "run.phase", data: { phase } });
  });
}

export const runFlow = (ports: Ports): Flow => ({
  version: 1,
  run: (execution) => carryOutRun(new Context(ports, execution)),
  release: (work) => release(ports, work),
});
