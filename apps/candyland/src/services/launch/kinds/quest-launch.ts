import type { QuestInput } from "@candyland/contracts";
import type { WorkSpec } from "../../../config/settings/spec.ts";
import { badInput, Refusal } from "../../../errors.ts";
import type { Store } from "../../../store/store.ts";
import { normalizeKey } from "../../../text/strings.ts";
import { type Launch, type LaunchRequest, type Preflight, readNamedPr } from "../preflight.ts";
import { parseTaskList } from "../task-list/task-list.ts";

const OPEN_APPROVALS_AT_L2 = 5;

export async function prepareQuest(preflight: Preflight, input: QuestInput): Promise<Launch> {
  const { objective: intent, deliver = "pr", autonomyLevel: level = "L2" } = input;
  const { scope, safety, stopWhen, against, keepWatching = false } = input;
  if (input.tasks !== undefined && against !== undefined)
    throw badInput("--tasks takes the place of discovery, so it cannot go with --against.");
  if (input.remote && input.pr) throw badInput("--remote: work on a pull request that exists stays on this machine.");
  const { tasks, notices = [] } = input.tasks === undefined ? {} : parseTaskList(input.tasks);
  // The limit counts runs under way too, and would leave workers idle on a list whose length the user has chosen.
  const hasDefaultLimit = level === "L2" && !(input.remote && tasks);
  const maxOpenPrs = input.maxOpenPrs ?? (hasDefaultLimit ? OPEN_APPROVALS_AT_L2 : undefined);
  if (input.remote && maxOpenPrs)
    notices.push(
      `Workers get at most ${maxOpenPrs} runs at once, less those that await approval or a merge. --max-open-prs changes that.`,
    );

  const { launch, pr } = await checkAgainstPr(preflight, { ...input, kind: "quest", intent, level, deliver }, input.pr);
  const quest = { scope, safety, stopWhen, tasks, against, pr, keepWatching, maxOpenPrs };
  const preview = { ...launch.preview, notices: [...launch.preview.notices, ...notices] };
  return { ...launch, preview, spec: { ...launch.spec, quest } };
}

/**
 * A quest about a pull request works from that pull request's branch, and opens its own pull requests into that branch.
 */
async function checkAgainstPr(preflight: Preflight, request: LaunchRequest, number: number | undefined) {
  const launch = await preflight.check(request);
  if (number === undefined) return { launch };
  const { branch, base, fork } = await readNamedPr(launch, number);
  if (fork && request.level !== "L1")
    throw badInput(`Pull request ${number} comes from a fork, so it can only be audited, with --level L1.`);
  return {
    launch: await preflight.check({ ...request, base: fork ? base : branch }),
    pr: { number, base, isFromFork: fork !== null },
  };
}

const targetOf = ({ instruction, repos, quest }: WorkSpec) =>
  JSON.stringify([normalizeKey(instruction), repos.map(({ gitDir }) => gitDir).sort(), quest.pr?.number]);

/** Two loops on one target would each repeat the other's work. */
export function rejectDuplicateQuest({ work }: Store, spec: WorkSpec): void {
  const duplicate = work.liveQuests().find(({ id }) => targetOf(work.input(id).spec) === targetOf(spec));
  if (!duplicate) return;
  const message = `The quest ${duplicate.id} already has this objective in these repos, and is ${duplicate.status}.`;
  throw new Refusal("duplicate-quest", message);
}
