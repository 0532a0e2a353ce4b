import type { Commitment, Judgment } from "@candyland/contracts";
import type { EditWorkspace } from "../../../workspace/workspaces.ts";
import type { Context } from "../../context.ts";
import type { Observed } from "./observer.ts";

/* A commitment's kind decides what evidence it needs, so a tech lead that has built the change cannot be its only judge. */

const ONE_AUTHOR =
  "One agent wrote both the commitments and the change. Check their statements against the instruction itself, and give " +
  "each verdict the `kind` that you find its commitment to have.";

/** For the `attention` field of a reviewer's brief. */
export const oneAuthorWarnings = ({ store }: Context): string[] => (store.hasPlannerBuilt() ? [ONE_AUTHOR] : []);

/** Refuses commitments that are all text, if the edits so far change more of the program than its strings. */
export async function textOnlyProblems(context: Context, workspace: EditWorkspace, commitments: Commitment[]) {
  if (commitments.length === 0 || commitments.some(({ kind }) => kind !== "text")) return [];
  const edits = { ...workspace.state, base: workspace.start, head: await workspace.snapshotOpen() };
  const change = await context.changeIn(await workspace.linkedRepo(), edits);
  if ((await change.describe()).mayBeWording) return [];
  return [
    "Every commitment is `text`, but your edits change the program's code or add a TODO. Give what they achieve the kind " +
      "`behaviour`, with a proof, or `preserve` if the program works as before.",
  ];
}

/** Where the program has changed, the reviewer must name the kind of each commitment for which its author gave no proof. */
export function unconfirmedKinds({ store }: Context, { verdicts }: Judgment, observed: Observed): string[] {
  if (!store.hasPlannerBuilt() || observed.withProgramChanges.length === 0) return [];
  return verdicts.flatMap(({ commitmentId, verdict, kind }) => {
    const given = observed.commitments.find(({ id }) => id === commitmentId)?.kind;
    // A reviewer cannot lower a kind, so `text` says nothing about a `preserve`.
    const isConfirmed = kind !== undefined && (kind !== "text" || given === "text");
    if (isConfirmed || verdict !== "satisfied" || !given || given === "behaviour") return [];
    return (
      `The author of the change calls ${commitmentId} \`${given}\`. Give its verdict a \`kind\`: ` +
      `\`behaviour\` if it needs the program to work differently, and otherwise \`${given}\`.`
    );
  });
}
