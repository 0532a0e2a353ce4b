import { Proof, type Reason } from "@candyland/contracts";
import { z } from "zod";
import { bullets, code, inline } from "../../text/markdown.ts";
import { type RepoStates, stateOf } from "../../workspace/repo-states.ts";
import type { RepoChange } from "../../workspace/workspaces.ts";
import type { FollowUpContext } from "../context.ts";
import { isProofRequired } from "../shared/evidence/shortfall.ts";
import { render } from "../shared/pr-text/blocks.ts";
import type { OpenPr } from "./open-pr.ts";

/** A proof that the pull request opened with, and the statement of its commitment. */
const EarlierProof = Proof.extend({ statement: z.string() });
export type EarlierProof = z.infer<typeof EarlierProof>;

/** Runs the proofs that the pull request opened with on the commit that is to be its tip. */
export async function recheckEarlierProofs(
  run: FollowUpContext,
  { repo }: OpenPr,
  states: RepoStates,
): Promise<EarlierProof[]> {
  const state = stateOf(states, repo.name);
  const earlier = await run.step("proofs", z.array(EarlierProof), () => run.store.earlierProofs(repo.name));
  const results: EarlierProof[] = [];
  let change: RepoChange | undefined;
  for (const [n, proof] of earlier.entries()) {
    const prove = async () => {
      change ??= await run.changeIn(await run.workspaces.linked(repo.name, states), state);
      const { command, files } = followingRename(proof, earlier, change);
      const result = await change.prove({ command, files, isPreserving: proof.strength === "held" });
      return Proof.parse({ ...proof, command, ...result, base: state.base, head: state.head });
    };
    const again = await run.step(`proof-${n + 1}`, Proof, prove, (again) => run.store.addProof(again));
    results.push({ ...again, statement: proof.statement });
  }
  return results;
}

/** Says on the pull request which of those no longer hold. */
export async function postLostProofs(run: FollowUpContext, { hosted, pr }: OpenPr, proofs: Proof[]): Promise<void> {
  const lost = proofs.filter(isLost);
  if (lost.length === 0) return;

  const items = lost.map(
    ({ commitmentId, command, explanation }) => `${code(commitmentId)}, ${code(command)}: ${inline(explanation)}`,
  );
  const body = `**Candyland observed:** after this push, these earlier proofs no longer hold.\n\n${bullets(items, 10_000)}`;
  await run.act("lost-proofs", () =>
    run.forge.conversations.say(hosted, pr.number, {
      key: `${run.id}:proofs`,
      body: render(run, hosted, [body]),
    }),
  );
}

export const isLost = ({ strength }: Proof): boolean => strength === "none";

export function whyProofsAreLost(run: FollowUpContext, proofs: Proof[]): Reason | undefined {
  const lines = proofs.filter(isLost).map(({ commitmentId, explanation }) => `${commitmentId}: ${explanation}`);
  if (lines.length === 0 || !isProofRequired(run)) return undefined;
  return { code: "unproved", message: ["No longer proved:", ...lines].join("\n") };
}

/**
 * If one of a proof's files is gone and there is one new test that no proof has, it is taken to have been renamed.
 * The name goes into a command, so it must be plain.
 */
function followingRename({ command, files }: Proof, all: Proof[], { presentFiles }: RepoChange) {
  const [gone, ...moreGone] = files.filter((file) => !presentFiles.some((one) => one.file === file));
  const [added, ...moreAdded] = presentFiles
    .filter(({ kind, file }) => kind === "test" && /^[\w./-]+$/.test(file))
    .map(({ file }) => file)
    .filter((file) => !all.some(({ files }) => files.includes(file)));
  if (!gone || !added || moreGone.length + moreAdded.length > 0) return { command, files };
  return { command: command.replaceAll(gone, () => added), files: files.map((file) => (file === gone ? added : file)) };
}
