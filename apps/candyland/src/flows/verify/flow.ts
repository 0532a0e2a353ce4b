import { Assessment, CheckResult, type Reason } from "@candyland/contracts";
import { z } from "zod";
import type { Ending } from "../../engine/execution.ts";
import { headsOf, RepoState, RepoStates, stateOf } from "../../workspace/repo-states.ts";
import type { RunContext } from "../context.ts";
import { failedWithoutReport } from "../shared/endings.ts";
import { assess, judgmentIn } from "../shared/evidence/assessment.ts";
import { commitmentProblems, mainCommitment } from "../shared/evidence/commitments.ts";
import { whyConsumersBreak, withConsumersChecked } from "../shared/evidence/consumers.ts";
import { Observer } from "../shared/evidence/observer.ts";
import { lackOfProof, shortfallOf } from "../shared/evidence/shortfall.ts";
import { runReadOnlyJob } from "../shared/jobs/job.ts";
import { changedRepos, saveStates } from "../shared/pipeline/integrate.ts";
import { enterPhase } from "../shared/pipeline/pass.ts";
import { observe } from "../shared/pipeline/review/prove.ts";
import { blockersOf, judgmentOf, runReviewer } from "../shared/pipeline/review/run-reviewer.ts";
import { prepareRepos } from "../shared/prepare.ts";

/** A run that changes nothing. It measures earlier work again, or judges a pull request. */
export async function verifyFlow(run: RunContext, subject: { id: string } | { branch: string }): Promise<Ending> {
  await enterPhase(run, "Review");
  return "id" in subject ? verifyWork(run, subject.id) : verifyPr(run, subject.branch);
}

const Recorded = z.object({ assessment: Assessment, states: RepoStates });

/** Runs the recorded proofs on the recorded commits, and grades the recorded verdicts by what they show now. */
async function verifyWork(run: RunContext, id: string): Promise<Ending> {
  const { assessment: earlier, states } = await run.step(
    "recorded",
    Recorded,
    () => run.store.recordedEvidence(id),
    ({ assessment }) => run.store.saveCommitments(assessment.commitments),
  );
  const candidate = await withConsumersChecked(run, await check(run, states));
  const observer = new Observer();
  const claims = earlier.proofs.map(({ commitmentId, repo, command, files }) => ({
    commitmentId,
    repo,
    command,
    files,
  }));
  const observed = await observer.observe(run.scope("observe"), candidate, {
    commitments: earlier.commitments,
    claims,
  });
  const assessment = await assess(run, observer, observed, judgmentIn(earlier));

  const review = { round: 1, summary: `The proofs of ${id} were run again. No model was asked.`, findings: [] };
  await run.record("save", () => run.store.reviseReview(review, headsOf(states), assessment));
  return endingOf(run, assessment, redChecks(candidate.checks) ?? whyConsumersBreak(candidate));
}

const LIST_ONLY =
  "This change is already built, in a pull request that will be judged against your commitments. List the commitments, and plan no tasks.";
const AUTHORS_WORDS =
  "`intent` may be the pull request's own title and description. Whatever it says was tested or proved is its author's claim.";
const NAME_THE_PROOFS =
  "This is someone else's pull request, and nobody will fix it. No coder has named its proofs, so you must: for each behaviour commitment, " +
  'cite {kind: "proof", command, files} with a command that runs only the tests of it that the change holds. Candyland then runs it. ' +
  "Give every commitment a verdict, even if you report blockers.";

/** A planner that has not seen the change lists what was asked for. A reviewer then names the tests, and Candyland runs them. */
async function verifyPr(run: RunContext, branch: string): Promise<Ending> {
  const fresh = await prepareRepos(run);
  const [repo] = run.repos;
  if (!repo) throw new Error(`${run.id} has no repo`);
  const state = await run.step("head", RepoState, async () => {
    const { base, checks } = stateOf(fresh, repo.name);
    const head = await repo.branches.fetch(branch);
    await repo.keep("verified", head);
    return { checks, head, base: await repo.commits.forkPoint(base, head) };
  });
  const candidate = await check(run, { [repo.name]: state });

  const planned = await runReadOnlyJob(run.scope("plan"), {
    job: "plan",
    purpose: "new-work",
    contents: { states: { [repo.name]: { ...state, head: state.base } } },
    feedback: [LIST_ONLY, AUTHORS_WORDS],
    validate: ({ commitments = [] }) => commitmentProblems(run, commitments),
  });
  if (planned.kind !== "reported") return failedWithoutReport(planned, "no-plan", "No commitments were listed.").ending;
  const { commitments = [] } = planned.report;
  await run.record("commitments", () =>
    run.store.saveCommitments(commitments.length > 0 ? commitments : [mainCommitment(run)]),
  );

  const observer = new Observer();
  const observed = await observe(run.scope("observe"), observer, candidate);
  const outcome = await runReviewer(run.scope("review"), candidate, observed, [], [NAME_THE_PROOFS, AUTHORS_WORDS]);
  if (outcome.kind !== "reported") return failedWithoutReport(outcome, "no-review", "There is no review.").ending;
  const { summary, findings } = outcome.report;
  const judgment = await judgmentOf(run, outcome.report, observed);
  const assessment = await assess(run, observer, observed, judgment, (changed) => run.store.saveCommitments(changed));
  await run.record("save", () =>
    run.store.addReview(
      { round: 1, summary, findings },
      headsOf(candidate.states),
      assessment,
      run.store.told.heardBy(outcome.agentId),
    ),
  );

  const blockers = blockersOf({ findings }).map(({ file, issue }) => `- ${file}: ${issue}`);
  const blocked =
    blockers.length > 0
      ? { code: "blockers", message: ["The reviewer found blockers:", ...blockers].join("\n") }
      : undefined;
  return endingOf(run, assessment, redChecks(candidate.checks) ?? blocked);
}

async function check(run: RunContext, states: RepoStates) {
  await saveStates(run, states);
  const changed = await changedRepos(run, states);
  const checks = await run.step("checks", z.array(CheckResult), async () => {
    const results: CheckResult[] = [];
    for (const name of changed) {
      const { base, head, checks: commands } = stateOf(states, name);
      const repo = await run.workspaces.linked(name, states);
      results.push(...(await run.checker(repo, base).check({ commit: head, base, commands, added: [] })));
    }
    return results;
  });
  return { kind: "candidate" as const, states, changed, checks, tasks: [], isEdited: false };
}

function redChecks(checks: CheckResult[]): Reason | undefined {
  const red = checks.filter(({ status }) => status === "red").map(({ repo, command }) => `\`${command}\` in ${repo}`);
  return red.length > 0 ? { code: "checks-red", message: `These checks fail: ${red.join(", ")}.` } : undefined;
}

/** Being asked to verify is being asked for proof, whatever the settings say. */
function endingOf(run: RunContext, assessment: Assessment, other: Reason | undefined): Ending {
  const reason = shortfallOf(run, assessment) ?? lackOfProof(assessment) ?? other ?? null;
  return { status: reason ? "partial" : "done", reason };
}
