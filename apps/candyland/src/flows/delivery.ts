import { type CheckResult, PullRequest, type Usage } from "@candyland/contracts";
import { z } from "zod";
import { together } from "../engine/execution.ts";
import type { Heads } from "../store/schema.ts";
import { slugify } from "../text.ts";
import type { Repo } from "../workspace/repo.ts";
import { handOverBranch, pushBranch } from "../workspace/shipping.ts";
import type { Context } from "./context.ts";
import { code, table } from "./markdown.ts";

export interface Shipment {
  repo: Repo;
  commit: string;
  draft: boolean;
  /** `others` are the pull requests of the other repos, once they are known. */
  body(others: PullRequest[]): Promise<string>;
}

const results: Record<CheckResult["status"], string> = {
  green: "passed",
  flaky: "flaky: failed once, then passed",
  red: "**failed**",
  "red-on-base": "**failed**, as it does on the base",
};

export const checksTable = (checks: CheckResult[]): string =>
  checks.length === 0
    ? "**Unverified:** this repository has no check that Candyland could run."
    : table(
        ["Check", "Result", "Commit"],
        checks.map(({ command, status, commit }) => [code(command), results[status], commit.slice(0, 12)]),
      );

export const spendLine = ({ tokens, cacheReadTokens, costUsd }: Usage): string =>
  `Spend: ${tokens.toLocaleString("en-US")} tokens, ${cacheReadTokens.toLocaleString("en-US")} cache reads, $${costUsd.toFixed(2)}.`;

/** At L2, waits until a person has approved exactly these commits. */
export async function awaitApproval(context: Context, key: string, heads: Heads): Promise<void> {
  const { id, store, work } = context;
  if (work.autonomyLevel !== "L2") return;
  // Work that runs on after an offer has been approved, even if its journal has since been dropped.
  const isApproved = await context.step(`${key}/approved`, z.boolean(), () =>
    Object.entries(heads).every(([repo, head]) =>
      store.repos.ofWork(id).some(({ name, offered }) => name === repo && offered === head),
    ),
  );
  if (isApproved) return;
  const reason = {
    code: "approval",
    message: "The work is checked and reviewed. Nothing is pushed until you approve it.",
  };
  await context.execution.hold(`${key}/approval`, "needs-approval", reason, () => {
    for (const [name, offered] of Object.entries(heads)) store.repos.update(id, name, { offered });
  });
}

/** Opens one pull request for each shipment, linked to one another, or else hands over a branch. */
export async function ship(context: Context, shipments: Shipment[]): Promise<void> {
  const prs = (await together(shipments.map((shipment) => shipOne(context, shipment)))).filter((pr) => pr !== null);
  if (prs.length < 2) return;
  const linking = shipments.map(({ repo, body }) => {
    const own = prs.find((pr) => pr.repo === repo.name);
    const { hosted } = repo.spec;
    return context.step(`deliver/${repo.name}/link`, z.null(), async () => {
      if (own && hosted) await context.forge.setPrBody(hosted, own.number, await body(prs.filter((pr) => pr !== own)));
      return null;
    });
  });
  await together(linking);
}

async function shipOne(context: Context, { repo, commit, draft, body }: Shipment): Promise<PullRequest | null> {
  const { id, work, store, forge, execution } = context;
  const { hosted, remote, base, branchSeparator } = repo.spec;
  const target = context.spec.deliver === "pr" && hosted && remote ? { hosted, remote } : undefined;
  const title = context.ports.redactor.likely(work.title);
  const branch = `candyland${branchSeparator}${[slugify(title), id].filter(Boolean).join("-")}`;

  const sendBranch = async () => {
    if (!target) return handOverBranch(repo, commit, branch);
    await forge.confirmAccount(target.hosted);
    return pushBranch(repo, target.remote, commit, branch);
  };
  await context.step(
    `deliver/${repo.name}/branch`,
    z.null(),
    () => sendBranch().then(() => null),
    () => {
      store.repos.update(id, repo.name, { branch, delivered: commit });
      execution.emit({ kind: "branch.delivered", data: { repo: repo.name, name: branch, commit } });
    },
  );
  if (!target) return null;

  const openPr = async () => ({
    repo: repo.name,
    ...(await forge.ensurePr(target.hosted, { branch, base, title, draft, body: await body([]) })),
  });
  return context.step(`deliver/${repo.name}/pr`, PullRequest, openPr, (pr) => {
    store.repos.savePr(id, pr);
    execution.emit({ kind: "pr.opened", data: pr });
  });
}
