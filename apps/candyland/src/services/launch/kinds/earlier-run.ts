import type { RunInput } from "@candyland/contracts";
import type { WorkSpec } from "../../../config/settings/spec.ts";
import type { Supervisor } from "../../../engine/supervisor.ts";
import { asRefusal, badInput } from "../../../errors.ts";
import type { Store } from "../../../store/store.ts";
import type { WorkRow } from "../../../store/tables/work.ts";
import { lookUp } from "../../../store/views/look-up.ts";
import { requireSavedRefs } from "../../dropped-refs.ts";
import { admitIssue } from "../issue-input.ts";
import type { Launch, LaunchRequest } from "../preflight.ts";

/** The work that `--from` or `retry` names. */
export interface EarlierWork {
  work: WorkRow;
  intent: string;
  spec: WorkSpec;
}

const refusal = (id: string, why: string) => badInput(`--from ${id}: ${why}.`);

/** Resolves once the run's work is saved. */
export async function findEarlierRun(store: Store, supervisor: Supervisor, prefix: string): Promise<EarlierWork> {
  const work = lookUp(store, prefix, "run");
  const { id, status } = work;
  if (status !== "failed" && status !== "stopped")
    throw refusal(id, `it is ${status}; only a failed or stopped run can be continued`);
  requireSavedRefs(work, "go on from");
  await supervisor.settled(id);
  const { intent, spec } = store.work.input(id);
  if (spec.pr) throw refusal(id, `it worked on a pull request's branch, so launch again with --pr ${spec.pr.number}`);
  const open = store.prs.ofWork(id).find(({ state }) => state === "open");
  if (open) throw refusal(id, `its work is already in ${open.url}`);
  return { work, intent, spec };
}

/** The request, with the earlier run's options for whatever it leaves out. */
export function inheritOptions(
  input: RunInput,
  { work, spec }: EarlierWork,
): RunInput & Pick<LaunchRequest, "earlierChoices"> {
  // A single agent's level and delivery follow from its role, so the user never chose them.
  const isSolo = Boolean(input.role ?? spec.role);
  const [base, ...otherBases] = new Set(spec.repos.map((repo) => repo.base));
  const hasSameRepos = input.folders.length === spec.repos.length;
  return {
    ...input,
    autonomyLevel: input.autonomyLevel ?? (isSolo ? undefined : work.autonomyLevel),
    deliver: input.deliver ?? (isSolo ? undefined : spec.deliver),
    base: input.base ?? (hasSameRepos && otherBases.length === 0 ? base : undefined),
    title: input.title ?? spec.title,
    branch: input.branch ?? spec.branch,
    draft: input.draft ?? spec.draft,
    remote: input.remote ?? (spec.remote && !input.attended && !input.role),
    tokenCap: input.tokenCap ?? work.tokenCap,
    costCap: input.costCap ?? work.costCap ?? undefined,
    verify: input.verify ?? spec.verify,
    earlierChoices: spec.choices,
  };
}

/** The launch keeps the earlier run's intent and title, and its own words are added to that run's instruction. */
export async function continueFrom(launch: Launch, { work, intent, spec }: EarlierWork): Promise<Launch> {
  const missing = spec.repos.find(({ gitDir }) => !launch.spec.repos.some((repo) => repo.gitDir === gitDir));
  if (missing) throw refusal(work.id, `it worked in ${missing.path}, so name that with --repo`);

  const added = launch.spec.instruction;
  const isRepeated = added.trim() === spec.instruction.trim();
  // This work has the earlier one's issue, and may publish where that one did not.
  if (spec.issue) await admitIssue(launch.forge, launch.spec.repos, spec.issue.url).catch(asRefusal);
  const earlierRun = {
    id: work.id,
    status: work.status,
    reason: work.reason,
    note: `This ${work.kind} goes on from that one. Heed the reason why it ended. Where the instruction contradicts itself, its later part holds.`,
  };
  // The earlier run's pull request may have been merged or closed since.
  const { pullRequest: _, ...earlierBackground } = spec.background ?? {};
  return {
    ...launch,
    intent,
    preview: { ...launch.preview, title: launch.spec.title ? launch.preview.title : work.title },
    spec: {
      ...launch.spec,
      from: work.id,
      instruction: isRepeated ? added : `${spec.instruction}\n\n${added}`,
      issue: launch.spec.issue ?? spec.issue,
      demandedChecks: spec.demandedChecks,
      attachments: [...spec.attachments, ...launch.spec.attachments],
      background: { ...earlierBackground, ...launch.spec.background, earlierRun },
    },
  };
}
