import { Assessment, Citation, counted, Proof, type Reason, type Verdict } from "@candyland/contracts";
import { z } from "zod";
import { bullets, code, inline } from "../../text/markdown.ts";
import { type RepoStates, stateOf } from "../../workspace/repo-states.ts";
import type { RepoChange } from "../../workspace/workspaces.ts";
import type { FollowUpContext } from "../context.ts";
import { type CheckedChange, ownChecksOf } from "../shared/evidence/check-results.ts";
import { CitationVerifier } from "../shared/evidence/citations.ts";
import { coverageSigns, Signs, showingOnlyPart, withinScope } from "../shared/evidence/proof-scope.ts";
import { isProofRequired } from "../shared/evidence/shortfall.ts";
import { counts } from "../shared/evidence/strength.ts";
import { render } from "../shared/pr-text/blocks.ts";
import type { OpenPr } from "./open-pr.ts";

/** The commitments that a pull request opened with, as its new commit shows them. */
export interface Earlier extends Pick<Assessment, "commitments" | "verdicts" | "proofs" | "observations"> {
  /** The proofs that held then, and no longer do. */
  lost: Proof[];
}

export const noEarlier: Earlier = { commitments: [], verdicts: [], proofs: [], observations: [], lost: [] };

const RanProof = Proof.extend({ called: z.array(z.string()) });

/** No agent judges them again: Candyland runs their proofs and looks for their quotes. */
export async function recheckEarlier(run: FollowUpContext, target: OpenPr, checked: CheckedChange): Promise<Earlier> {
  const opened = await run.step("opened", Assessment, () => run.store.openingAssessment(target.repo.name));
  const proofs = await proveAgain(run, target, checked, opened);
  const lost = proofs.filter((again, n) => !counts(again) && opened.proofs[n]?.strength !== "none");

  const verdicts: Verdict[] = [];
  for (const old of opened.verdicts) {
    const isOwn = ({ commitmentId }: Proof) => commitmentId === old.commitmentId;
    const verdict =
      old.verdict === "satisfied" && old.strength === "cited"
        ? await citedAgain(run, target, checked.states, old)
        : judgedByProofs(old, proofs.filter(isOwn), lost.some(isOwn));
    if (verdict) verdicts.push(verdict);
  }
  const commitments = opened.commitments.filter(({ id }) => verdicts.some(({ commitmentId }) => commitmentId === id));
  const gone = opened.verdicts.filter(
    ({ commitmentId, strength }) => strength === "cited" && !commitments.some(({ id }) => id === commitmentId),
  );
  const observation = `The lines cited for ${counted(gone.length, "earlier commitment")} have since been reworded or removed.`;
  return { commitments, verdicts, proofs, observations: gone.length > 0 ? [observation] : [], lost };
}

async function proveAgain(run: FollowUpContext, { repo }: OpenPr, checked: CheckedChange, opened: Assessment) {
  const { states } = checked;
  const state = stateOf(states, repo.name);
  let change: RepoChange | undefined;
  const readChange = async () => (change ??= await run.changeIn(await run.workspaces.linked(repo.name, states), state));

  const proofs: Proof[] = [];
  const called: string[] = [];
  for (const [n, opening] of opened.proofs.entries()) {
    const { showsOnlyPart, ...proof } = opening;
    const isPreserving = opened.commitments.some(({ id, kind }) => id === proof.commitmentId && kind === "preserve");
    const prove = async () => {
      const change = await readChange();
      const { command, files } = followingRename(proof, opened.proofs, change);
      const result = await change.prove({ command, files, isPreserving: isPreserving || proof.strength === "held" });
      return { ...proof, command, ...result, base: state.base, head: state.head };
    };
    const ran = await run.step(`proof-${n + 1}`, RanProof, prove, (ran) => run.store.addProof(Proof.parse(ran)));
    proofs.push(stillWithdrawn(opening, Proof.parse(ran)));
    called.push(...ran.called);
  }

  // A proof that did not count may have passed then too, and been withdrawn as out of scope.
  const newlyHolding = proofs.filter((again, n) => counts(again) && opened.proofs[n]?.strength === "none");
  if (newlyHolding.length === 0) return proofs;
  const signs = await run.step("signs", Signs, async () => {
    const change = await readChange();
    const coverage = await change.runOldTests({ checks: ownChecksOf(checked, repo.name), called });
    const { isUnfinished } = await change.describe();
    return { isUnfinished, ...coverageSigns(coverage, called, state.checks) };
  });
  return proofs.map((proof) =>
    newlyHolding.includes(proof) ? withinScope(proof, proofs, opened.commitments, signs) : proof,
  );
}

/**
 * A proof of a part stays one. So do checks that passed all along and were found not to test the change, whatever
 * tested code a later run edits.
 */
function stillWithdrawn(opening: Proof, again: Proof): Proof {
  if (opening.showsOnlyPart) return showingOnlyPart(again);
  const wasWithdrawn = !counts(opening) && opening.runs.length > 0 && opening.runs.every(({ passed }) => passed);
  return wasWithdrawn && again.strength === "held"
    ? { ...again, strength: "none", explanation: opening.explanation }
    : again;
}

/** What was met with no proof of its own is left out, since nothing shows it now. What fell short is never left out. */
function judgedByProofs(old: Verdict, proofs: Proof[], isLost: boolean): Verdict | undefined {
  const isReviewersDoubt = old.verdict !== "satisfied" && (old.verdict !== "unverified" || old.strength !== "none");
  if (isReviewersDoubt) return { ...old, evidence: old.evidence.filter(({ kind }) => kind === "note") };
  if (old.verdict === "satisfied" && proofs.length === 0) return undefined;
  const strength = (!isLost && proofs.find(counts)?.strength) || "none";
  return { ...old, verdict: strength === "none" ? "unverified" : "satisfied", strength, evidence: [] };
}

/** Nothing, if its lines have been reworded since. */
async function citedAgain(run: FollowUpContext, { repo }: OpenPr, states: RepoStates, old: Verdict) {
  const evidence = await run.step(`cited-${old.commitmentId}`, z.array(Citation), async () => {
    const verifier = new CitationVerifier(run, states);
    const quotes = old.evidence.flatMap((cited) => ("quote" in cited ? { ...cited, repo: repo.name } : []));
    const found = await verifier.locate({ name: old.commitmentId, evidence: quotes });
    return (await verifier.reposWithWholeLines(found)).length > 0 ? found : [];
  });
  return evidence.length > 0 ? { ...old, evidence } : undefined;
}

/** Says on the pull request which proofs no longer hold. */
export async function postLostProofs(run: FollowUpContext, { hosted, pr }: OpenPr, { lost }: Earlier): Promise<void> {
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

export function whyProofsAreLost(run: FollowUpContext, { lost }: Earlier): Reason | undefined {
  const lines = lost.map(({ commitmentId, explanation }) => `${commitmentId}: ${explanation}`);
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
