import type { Commitment, Proof } from "@candyland/contracts";
import { z } from "zod";
import { listOf } from "../../../text/strings.ts";

const SELECTS_BY_NAME = /\s(-[tkgmf]|-run|--(f?grep|filter|match|test-?name[\w-]*))[\s=]|::|\bcargo test +\w/i;

/** Whether a command runs only some of the tests in its files. */
function isSelective({ command, files }: Proof): boolean {
  const named = files.filter((file) => command.includes(file));
  return SELECTS_BY_NAME.test(command) || (named.length > 0 && named.length < files.length);
}

function runTheSameTests(a: Proof, b: Proof): boolean {
  if (a.repo !== b.repo || a.files.toSorted().join() !== b.files.toSorted().join()) return false;
  return a.command === b.command || (a.files.length > 0 && !(isSelective(a) && isSelective(b)));
}

/** The commitments that a proof's tests are said to prove, if there are several. */
function sharers(proof: Proof, proofs: Proof[]): string[] {
  const same = proofs.filter((other) => other.strength === "proved" && runTheSameTests(proof, other));
  const ids = [...new Set(same.map(({ commitmentId }) => commitmentId))];
  return proof.strength === "proved" && ids.length > 1 ? ids : [];
}

/** One failing test is enough to fail a command, so a proof that several commitments share may show only one of them. */
export function sharedProofWarnings(proofs: Proof[]): string[] {
  const groups = proofs.map((proof) => listOf(sharers(proof, proofs), 30)).filter(Boolean);
  return [...new Set(groups)].map((ids) => `The commitments ${ids} share one proof, which may test only one of them.`);
}

/** A short name, such as `has` or `get`, is too often just a word, unless it is written as a call. */
const mentions = (statement: string, name: string): boolean =>
  statement.split(/[^\p{L}\p{N}_$]+/u).includes(name) && (name.length > 3 || statement.includes(`${name}(`));

/** What else is known of the change to a repo. */
export const Signs = z.object({
  isUnfinished: z.boolean(),
  /** The new functions that no test calls. */
  uncalled: z.array(z.string()),
  /** The repo's checks, if their tests call none of the edited functions. */
  unrelatedChecks: z.array(z.string()),
});
export type Signs = z.infer<typeof Signs>;

/** What the repo's tests were seen to call. */
interface Coverage {
  uncalled: string[];
  missesEveryEdit: boolean;
}

/** A proof that was seen to call nothing may run where calls are not recorded, as in a browser. */
export const coverageSigns = (coverage: Coverage | undefined, called: string[], checks: string[]) => ({
  uncalled: coverage && called.length > 0 ? coverage.uncalled : [],
  unrelatedChecks: coverage?.missesEveryEdit ? checks : [],
});

/** A proof holds for the change as a whole. This withdraws it where there are signs that it is of another commitment. */
export function withinScope(proof: Proof, proofs: Proof[], commitments: Commitment[], signs: Signs): Proof {
  const withdrawn = (explanation: string): Proof => ({ ...proof, strength: "none", explanation });
  if (proof.strength === "held" && proof.files.length === 0 && signs.unrelatedChecks.includes(proof.command))
    return withdrawn("It passes before and after, but its tests call none of the edited functions.");
  if (proof.strength !== "proved") return proof;

  const statement = commitments.find(({ id }) => id === proof.commitmentId)?.statement ?? "";
  const named = signs.uncalled.filter((name) => mentions(statement, name.slice(name.lastIndexOf(".") + 1)));
  if (named.length > 0)
    return withdrawn(`It never calls ${listOf(named, 5)}, which is new and which the commitment names.`);

  const ids = sharers(proof, proofs);
  if (ids.length === 0 || !signs.isUnfinished) return proof;
  return withdrawn(
    `It is given for ${listOf(ids, 30)} alike, and the change skips a test or adds a TODO, so it may show only one of them. ` +
      "Each needs a command that runs only its own tests.",
  );
}

const SHOWS_ONLY_A_PART =
  "It passes, but may show only a part of the commitment: a run of the campaign left its own part unproved.";

/** A proof that fails is marked too, so that it does not count once a later run makes it pass. */
export const showingOnlyPart = (proof: Proof): Proof => ({
  ...proof,
  strength: "none",
  showsOnlyPart: true,
  explanation: proof.strength === "none" ? proof.explanation : SHOWS_ONLY_A_PART,
});
