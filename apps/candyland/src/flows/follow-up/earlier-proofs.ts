import { Proof, type Reason } from "@candyland/contracts";
import { z } from "zod";
import { bullets, code, inline } from "../../text/markdown.ts";
import { type RepoStates, stateOf } from "../../workspace/repo-states.ts";
import type { RepoChange } from "../../workspace/workspaces.ts";
import type { FollowUpContext } from "../context.ts";
import { isProofRequired } from "../shared/evidence/shortfall.ts";
import type { PrBranchTarget } from "./target.ts";

/** Runs the proofs that the pull request opened with on its new tip. Says there which no longer hold, and returns that reason. */
export async function recheckEarlierProofs(
  run: FollowUpContext,
  { repo, hosted, pr }: PrBranchTarget,
  states: RepoStates,
): Promise<Reason | undefined> {
  const state = stateOf(states, repo.name);
  const earlier = await run.step("proofs", z.array(Proof), () => run.store.followedProofs(repo.name));
  const lost: Proof[] = [];
  let change: RepoChange | undefined;
  for (const [n, proof] of earlier.entries()) {
    const prove = async () => {
      change ??= await run.changeIn(await run.workspaces.linked(repo.name, states), state);
      const { command, files } = followingRename(proof, earlier, change);
      const result = await change.prove({ command, files, isPreserving: false });
      return Proof.parse({ ...proof, command, ...result, base: state.base, head: state.head });
    };
    const again = await run.step(`proof-${n + 1}`, Proof, prove, (again) => run.store.addProof(again));
    if (again.strength === "none") lost.push(again);
  }
  if (lost.length === 0) return undefined;

  const items = lost.map(
    ({ commitmentId, command, explanation }) => `${code(commitmentId)}, ${code(command)}: ${inline(explanation)}`,
  );
  const body = `**Candyland observed:** after this push, these proofs in the description no longer hold.\n\n${bullets(items, 10_000)}`;
  await run.act("say", () =>
    run.forge.conversations.say(hosted, pr.number, {
      key: `${run.id}:proofs`,
      body: run.redactor.redactSuspected(body),
    }),
  );
  const lines = lost.map(({ commitmentId, explanation }) => `${commitmentId}: ${explanation}`);
  return isProofRequired(run) ? { code: "unproved", message: ["No longer proved:", ...lines].join("\n") } : undefined;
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
