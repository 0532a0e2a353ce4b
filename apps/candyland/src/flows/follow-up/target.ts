import { PullRequest } from "@candyland/contracts";
import { z } from "zod";
import type { HostedRepo } from "../../config/settings/spec.ts";
import { RepoState, type RepoStates, stateOf, withRepoState } from "../../workspace/repo-states.ts";
import type { Repo } from "../../workspace/workspaces.ts";
import type { FollowUpContext, RunContext } from "../context.ts";
import { Delivery, isBaseRewritten, mustMergeBase } from "../shared/delivery/base-moves.ts";
import { type Ended, failed, failedEdit } from "../shared/endings.ts";
import { VersionedIntentBrief } from "../shared/evidence/commitments.ts";
import type { IntentRequest } from "../shared/evidence/intent-review.ts";
import { StoredClaim } from "../shared/evidence/observer.ts";
import { Account, accountsOf } from "../shared/jobs/reviewer-brief.ts";
import { requireApproval } from "../shared/pipeline/approval.ts";
import type { Approvable, Target } from "../shared/pipeline/approve-and-deliver.ts";
import { mergeIntoWork } from "../shared/pipeline/integration-workspace.ts";
import type { NoChange, Updated } from "../shared/pipeline/pass.ts";
import type { Reviewed } from "../shared/pipeline/review/review.ts";
import { prepareRepos } from "../shared/prepare.ts";
import { type Earlier, noEarlier, recheckEarlier } from "./earlier-commitments.ts";
import type { OpenPr } from "./open-pr.ts";
import { proposeText } from "./pr-body.ts";

export const PR_CLOSED = failed("pr-closed", "The pull request was merged or closed, so nothing was pushed.");

const PrTip = z.object({ pr: PullRequest, tip: z.string().nullable() });
const FollowedIntent = z
  .object({
    brief: VersionedIntentBrief,
    claims: z.array(StoredClaim),
    partlyProved: z.array(z.string()),
    accounts: z.array(Account),
  })
  .nullable();
const Pushes = z.object({ toMerge: z.string(), base: z.string() });

/** The branch of the pull request that a run works on. It gets one commit, and never by force. */
export class PrBranchTarget implements Target<Earlier>, OpenPr {
  readonly acceptsEmptyDiff = true;
  readonly repo: Repo;
  readonly hosted: HostedRepo;
  readonly pr: OpenPr["pr"];
  readonly #remote: string;

  constructor(private readonly run: FollowUpContext) {
    const [repo] = run.repos;
    const { pr } = run.spec;
    if (!pr || !repo?.spec.hosted || !repo.spec.remote) throw new Error(`${run.id} has no pull request to work on`);
    this.repo = repo;
    this.hosted = repo.spec.hosted;
    this.pr = pr;
    this.#remote = pr.forkUrl ?? repo.spec.remote;
  }

  /** For a campaign's pull request, the commitments that concern this repo, with their proofs. */
  readIntent(pass: RunContext): Promise<IntentRequest | null> {
    return pass.step("campaign", FollowedIntent, () => {
      const campaign = this.run.store.followedCampaign();
      // A commitment that binds every repo cannot be judged from one of several.
      const commitments = campaign?.brief.commitments.filter(
        ({ repo }) => campaign.repos === 1 || repo === this.repo.name,
      );
      if (!campaign || !commitments?.length) return null;
      const claims = campaign.assessment.proofs.filter(({ repo }) => repo === this.repo.name);
      const partlyProved = claims.flatMap(({ commitmentId, showsOnlyPart }) => (showsOnlyPart ? commitmentId : []));
      const accounts = accountsOf(this.run.store.tasks());
      return { brief: { ...campaign.brief, commitments }, claims, partlyProved, accounts };
    });
  }

  /** The branch's tip, measured from the commit at which it left its base. Nothing, if the pull request is over. */
  async start(): Promise<RepoStates | undefined> {
    const { run, repo } = this;
    const prepared = stateOf(await prepareRepos(run), repo.name);
    const head = await this.#readTip(run);
    if (!head) return undefined;

    const measure = async () => {
      const { start, onto } = run.store.repo(repo.name) ?? {};
      if (start) return { ...prepared, onto: onto ?? start };
      return { ...prepared, head, onto: head, base: await repo.commits.forkPoint(prepared.base, head) };
    };
    const state = await run.step("start", RepoState, measure, ({ base, head, onto }) =>
      run.store.updateRepo(repo.name, { baseCommit: base, start: head, onto }),
    );
    // Any other repo is a library, which stays at the commit that the pull request was tested against.
    const libraries = run.repos.map(({ name, spec }) => [
      name,
      { base: spec.baseCommit, head: spec.baseCommit, checks: [] },
    ]);
    return { ...Object.fromEntries(libraries), [repo.name]: state };
  }

  /** Takes in what people have pushed meanwhile. The base is to be merged only if it conflicts. */
  async update(pass: RunContext, before: RepoStates): Promise<Updated | NoChange | Ended> {
    const { name, commits } = this.repo;
    const tip = await this.#readTip(pass);
    if (!tip) return PR_CLOSED;
    const merged = await this.#mergePushes(pass.scope("pushes"), before, tip);
    if (merged.kind === "ended") return merged;

    const { states, wasClean } = merged;
    const isAhead = await pass.step("ahead", z.boolean(), async () => {
      const { base, head } = stateOf(states, name);
      // Before an upgrade, the run may have pushed and not yet ended.
      if (pass.store.repo(name)?.delivered) return true;
      return !(await commits.haveSameFiles(head, tip)) || !(await commits.contains(tip, base));
    });
    const mergeBases = await mustMergeBase(pass, { states, changed: [name] }, true);
    return isAhead || mergeBases ? { kind: "updated", states, mergeBases, isEdited: !wasClean } : { kind: "no-change" };
  }

  /** A campaign's commitments have been judged again, with their proofs. */
  async propose(pass: RunContext, { reviewed, judged }: Approvable): Promise<Earlier> {
    const scoped = this.run.scope(`${pass.key}/earlier`);
    const earlier = judged ? noEarlier : await recheckEarlier(scoped, this, reviewed);
    await proposeText(this.run.scope(pass.key), this, { reviewed, judged, earlier });
    return earlier;
  }

  /**
   * The work is outdated, and nothing is pushed, if the pull request is over, if its branch has moved, even backwards, if the
   * push would bring back a base that has been rewritten, or if the user has said more.
   */
  deliver(pass: RunContext, { states, heard }: Reviewed): Promise<Delivery> {
    const { repo, pr } = this;
    const state = stateOf(states, repo.name);
    const { head: commit, onto } = state;
    const isOutdated = async () =>
      (await this.#fetch()) !== onto ||
      (await isBaseRewritten(pass, repo, state)) ||
      !pass.store.told.closeIfHeard("pushing", heard);

    const push = async (): Promise<Delivery> => {
      if ((await this.#readPr()).state !== "open") return "outdated";
      if (await repo.commits.contains(await this.#fetch(), commit)) return "delivered";
      await requireApproval(pass, repo, commit);
      await pass.forge.confirmAccount(this.hosted);
      const { branches } = await pass.workspaces.linked(repo.name, states);
      return (await branches.push(this.#remote, commit, pr.branch, isOutdated)) ? "delivered" : "outdated";
    };
    return pass.step("push", Delivery, push, (delivery) => {
      if (delivery === "delivered") pass.store.markDelivered({ repo: repo.name, name: pr.branch, commit });
    });
  }

  async #mergePushes(run: RunContext, before: RepoStates, tip: string) {
    const { repo, pr } = this;
    const { commits } = repo;
    const { base, onto = tip } = stateOf(before, repo.name);
    if (tip === onto) return { kind: "merged" as const, states: before, wasClean: true };

    const pushes = await run.step("read", Pushes, async () => ({
      toMerge: await commits.commitToMerge(onto, tip),
      // A push may have merged the base, or rebased on it. A base that this work has merged stays its own.
      base: (await commits.contains(onto, base)) ? await commits.forkPoint(await repo.branches.fetchBase(), tip) : base,
    }));
    const incoming = { commit: pushes.toMerge, isRewrite: pushes.toMerge !== tip, what: pr.branch };
    const merged = await mergeIntoWork(run, repo, before, incoming);
    if (merged.kind !== "ok")
      return failedEdit(merged, "conflict", `What was pushed to ${pr.branch} could not be merged.`);

    const states = withRepoState(before, repo.name, { base: pushes.base, head: merged.commit, onto: tip });
    return { kind: "merged" as const, states, wasClean: merged.wasClean };
  }

  /** The branch's newest commit, or null once the pull request is merged or closed. */
  async #readTip(run: RunContext): Promise<string | null> {
    const read = async () => {
      const pr = await this.#readPr();
      return { pr, tip: pr.state === "open" ? await this.#fetch() : null };
    };
    const { tip } = await run.step("tip", PrTip, read, ({ pr }) => run.store.savePr(pr));
    return tip;
  }

  async #readPr(): Promise<PullRequest> {
    const { url, number, draft, state } = await this.run.forge.conversations.readPr(this.hosted, this.pr.number);
    return { repo: this.repo.name, url, number, draft, state };
  }

  #fetch(): Promise<string> {
    return this.repo.branches.fetchFrom(this.#remote, this.pr.branch);
  }
}
