import { PullRequest } from "@candyland/contracts";
import { z } from "zod";
import type { HostedRepo } from "../../../config/settings/spec.ts";
import type { OpenedPr } from "../../../forge/forge.ts";
import { together } from "../../../together.ts";
import type { Repo } from "../../../workspace/workspaces.ts";
import type { Context } from "../../context.ts";
import { needsApproval, requireApproval } from "../pipeline/approval.ts";
import { proposedText, updatePrText } from "../pr-text/update.ts";
import { titleOf } from "../pr-text/written.ts";
import type { Delivery } from "./base-moves.ts";
import { draftLinesIn } from "./drafts.ts";
import { branchToPublish, pushesTo } from "./published-branch.ts";

/** What is to be published in one repo. */
export interface PrRequest {
  repo: Repo;
  commit: string;
  draft: boolean;
  /** How many of the user's later messages it was judged against. If there are more, it is outdated. */
  heard: number;
  /** `others` are the pull requests of the other repos, once they are known. */
  body(others: PullRequest[]): Promise<string>;
  /** Asked just before the commit goes out, which may be long after it was approved. */
  isOutdated(): Promise<boolean>;
}

type Published = PullRequest | "branch-only" | "outdated";

/** Runs the steps of one repo, and returns nothing if they are blocked and the other repos are to go on. */
type Guard = <T>(scoped: Context, repo: string, steps: () => Promise<T>) => Promise<T | undefined>;

/** Stores what the pull requests will say, for the person who is to approve them. */
export async function proposePullRequests(context: Context, requests: () => Promise<PrRequest[]>): Promise<void> {
  if (!needsApproval(context)) return;
  await context.act("propose", async () => {
    for (const { repo, commit, body: bodyWith } of await requests()) {
      if (!pushesTo(context, repo)) continue;
      const [title, body] = [await titleOf(context, repo, commit), await bodyWith([])];
      context.store.updateRepo(repo.name, { prText: proposedText({ title, body }) });
    }
  });
}

/**
 * Opens one pull request for each repo, linked to one another. Where no pull request is to open, it writes a local branch.
 * If one of the commits is outdated, the others may still have gone out. With a guard, a push that is blocked ends this
 * before any pull request is touched, since the others must then say so.
 */
export async function openPullRequests(context: Context, requests: PrRequest[], guard?: Guard): Promise<Delivery> {
  const earlier = await context.step("earlier", z.number(), () => context.store.prs().length);
  const results = guard
    ? await publishOncePushed(context, requests, guard)
    : await together(requests.map(async (request) => (await pushBranch(inRepo(context, request), request))()));
  if (results.includes("outdated")) return "outdated";

  const prs = results.filter((pr) => typeof pr === "object");
  // A body is written again if it has others to link to, or stems from an earlier delivery.
  if (earlier > 0 || prs.length > 1)
    await together(requests.map((request) => link(inRepo(context, request), request, prs)));
  return "delivered";
}

const inRepo = (context: Context, { repo }: PrRequest) => context.scope(`repo/${repo.name}`);

async function publishOncePushed(context: Context, requests: PrRequest[], guard: Guard) {
  const pushes = requests.map(async (request) => {
    const scoped = inRepo(context, request);
    const open = await guard(scoped.scope("push"), request.repo.name, () => pushBranch(scoped, request));
    return open && (() => guard(scoped.scope("open"), request.repo.name, open));
  });
  const opens = await together(pushes);
  return opens.every((open) => open !== undefined) ? together(opens.map((open) => open())) : [];
}

function link(context: Context, { repo, commit, body }: PrRequest, prs: PullRequest[]): Promise<void> {
  return context.act("link", async () => {
    const own = prs.find((pr) => pr.repo === repo.name);
    const others = prs.filter((pr) => pr !== own);
    const freshText = async () => ({ title: await titleOf(context, repo, commit), body: await body(others) });
    if (own && repo.spec.hosted) await updatePrText(context, repo.spec.hosted, own.number, freshText);
  });
}

/**
 * A state that differs from what the description says is a person's choice. A draft then stays one, and a pull request
 * stays ready until it has a new commit or a new reason to be a draft.
 */
async function updateDraft({ forge, store, spec }: Context, hosted: HostedRepo, pr: OpenedPr, request: PrRequest) {
  const { repo, commit, draft, body } = request;
  const given = draftLinesIn((await forge.conversations.readPr(hosted, pr.number)).description);
  const hasNewReason = draftLinesIn(await body([])).some((line) => !given.includes(line));
  const isDue = draft
    ? given.length === 0 || hasNewReason || store.prOf(repo.name)?.commit !== commit
    : given.length > 0 && !spec.draft;
  return isDue ? forge.setDraft(hosted, pr.number, draft) : pr;
}

/** Sends the branch, and returns the step that opens its pull request. */
async function pushBranch(context: Context, request: PrRequest): Promise<() => Promise<Published>> {
  const { store, forge } = context;
  const { repo, commit, heard, draft, body } = request;
  const mayPublish = () => store.told.closeIfHeard("pushing", heard);
  const isOutdated = async () => (await request.isOutdated()) || !mayPublish();
  const { hosted, remote, base } = repo.spec;
  const onForge = context.spec.deliver === "pr" && hosted && remote ? { hosted, remote } : undefined;

  let isJustPushed = false;
  const sendBranch = async (branch: string) => {
    await requireApproval(context, repo, commit);
    if (!onForge) {
      if (await isOutdated()) return false;
      await repo.branches.writeLocal(commit, branch);
      return true;
    }
    if (store.prOf(repo.name)?.commit === commit) return true;
    await forge.confirmAccount(onForge.hosted);
    isJustPushed = await repo.branches.push(onForge.remote, commit, branch, isOutdated);
    return isJustPushed;
  };
  const nameAndSend = async () => {
    const name = await branchToPublish(context, repo, commit);
    return (await sendBranch(name)) ? name : null;
  };
  const branch = await context.step("branch", z.string().nullable(), nameAndSend, (name) => {
    if (name) store.markDelivered({ repo: repo.name, name, commit });
  });
  if (!branch) return async () => "outdated";
  if (!onForge) return async () => "branch-only";

  /** After a block or a restart, the branch may have been deleted since the push, or its base rewritten. */
  const isStillPushed = async () => {
    const tip = await repo.branches.remoteTip(branch);
    return tip && (await repo.commits.contains(tip, commit)) ? !(await isOutdated()) : sendBranch(branch);
  };
  const openPr = async () => {
    if (!mayPublish() || (!isJustPushed && !(await isStillPushed()))) return null;
    const earlier = store.prOf(repo.name);
    const earlierPr = earlier?.commit === commit ? undefined : earlier?.number;
    const opened = await forge.ensurePr(onForge.hosted, {
      earlierPr,
      branch,
      base,
      title: await titleOf(context, repo, commit),
      draft: draft || context.spec.draft,
      body: await body([]),
    });
    const isDeliveredAgain = opened.state === "open" && opened.number === earlier?.number;
    return {
      repo: repo.name,
      ...(isDeliveredAgain ? await updateDraft(context, onForge.hosted, opened, request) : opened),
    };
  };
  const save = (pr: PullRequest | null) => {
    if (!pr) return;
    store.savePr({ ...pr, commit });
    store.emit({ kind: "pr.opened", data: pr });
  };
  return async () => (await context.step("pr", PullRequest.nullable(), openPr, save)) ?? "outdated";
}
