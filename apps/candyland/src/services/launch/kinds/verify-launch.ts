import { isEnded, type VerifyInput, type VerifyPrInput } from "@candyland/contracts";
import { asRefusal, badInput, Refusal } from "../../../errors.ts";
import { sandboxNotice } from "../../../sandbox/availability.ts";
import type { Store } from "../../../store/store.ts";
import type { WorkRow } from "../../../store/tables/work.ts";
import { assessmentOf } from "../../../store/views/assessment.ts";
import { headline } from "../../../text/strings.ts";
import { requireSavedRefs } from "../../dropped-refs.ts";
import { type Launch, type LaunchRequest, type Preflight, readNamedPr } from "../preflight.ts";

const READ_ONLY = { kind: "run", level: "L1", deliver: "branch" } as const;

/** In a description these are logs and a template's hints, which ask for nothing. */
const FOLDED_OR_HIDDEN = /<details>.*?<\/details>|<!--.*?-->/gs;

/** A run that runs the recorded proofs of `work` again, in the caller's environment and with the set-up that it had. */
export async function prepareVerification(
  preflight: Preflight,
  store: Store,
  work: WorkRow,
  input: VerifyInput,
): Promise<Launch> {
  if (work.kind === "quest")
    throw badInput(`${work.id} is a quest, whose proofs are those of its runs. Verify one of those.`);
  if (assessmentOf(store, work).verdicts.every(({ strength }) => !strength)) {
    throw new Refusal(
      "wrong-status",
      `${work.id} has no recorded proofs${isEnded(work.status) ? "" : " yet"}: no review has judged its commitments.`,
    );
  }
  requireSavedRefs(work, "verify");
  const { intent, spec: earlier } = store.work.input(work.id);
  const folders = earlier.repos.map(({ path }) => path);
  const launch = await preflight.check({ ...input, ...READ_ONLY, folders, intent, needsAgents: false });
  const repos = launch.spec.repos.map((repo, n) => ({
    ...repo,
    settings: earlier.repos[n]?.settings ?? repo.settings,
    links: earlier.repos[n]?.links,
    releasedCommit: earlier.repos[n]?.releasedCommit,
  }));
  return {
    ...launch,
    preview: {
      ...launch.preview,
      title: headline(`Verify ${work.id}: ${work.title}`),
      notices: [sandboxNotice() ?? []].flat(),
    },
    spec: {
      ...launch.spec,
      repos,
      instruction: earlier.instruction,
      verify: earlier.verify,
      verifies: { id: work.id },
    },
  };
}

/** A run that judges a pull request. That code gets the user's environment and logins, so it takes none from a fork. */
export async function preparePrVerification(
  preflight: Preflight,
  { pr, prompt, ...input }: VerifyPrInput,
): Promise<Launch> {
  const request: LaunchRequest = { ...input, ...READ_ONLY, intent: prompt ?? `Pull request ${pr}`, isOnPr: true };
  const { base, branch, fork, title, description } = await readNamedPr(await preflight.check(request), pr).catch(
    asRefusal,
  );
  if (fork)
    throw badInput(`Pull request ${pr} comes from a fork. Verifying it would give a stranger's code your logins.`);

  const described = `${title}\n\n${description.replace(FOLDED_OR_HIDDEN, "")}`.trim();
  const launch = await preflight.check({ ...request, base, intent: prompt ?? described });
  return { ...launch, spec: { ...launch.spec, verifies: { pr, branch } } };
}
