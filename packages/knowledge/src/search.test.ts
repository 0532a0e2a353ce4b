import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { openLibrary } from "./index.ts";

const library = openLibrary([fileURLToPath(new URL("../doctrine", import.meta.url))]);

/** Each question, and the documents that answer it. The labels are a model's. */
const QUESTIONS = [
  ["when is a piece of work really done?", "core/completion"],
  ["how many times should I retry before giving up?", "core/completion"],
  ["which review findings should block a change?", "core/review-rigor"],
  ["how do I split an instruction into tasks for coders?", "roles/tech-lead"],
  ["who do I ask when I am stuck on a question?", "core/coordination"],
  ["how do I resolve a merge conflict?", "roles/debugger"],
  ["the commit hook rejects my commit", "roles/debugger", "core/commit-message"],
  ["may I skip or weaken a test to get to green?", "core/build", "roles/debugger"],
  ["what if I disagree with a reviewer's finding?", "core/review-findings"],
  ["how do I turn a vague idea into a brief?", "core/dream"],
  ["what makes a commitment checkable?", "core/planning"],
  ["is a commitment satisfied, partial or missed?", "core/verdicts"],
  ["what happens when a tick finds nothing?", "core/loop"],
  ["what is safe to change without being asked?", "core/maintenance"],
  ["which items can run in parallel?", "core/todo-audit"],
  ["how do I know whether a claim is true?", "core/truthseeker"],
  ["where should a human reviewer look first?", "roles/review-router"],
  ["reviewing my own branch before opening a pull request", "flows/github/gh-self-review"],
  ["how do I reserch an unfamiliar repo?", "roles/researcher"],
  ["should I follow the conventions of the repo?", "core/build"],
];

const placeOf = ([question, ...answers]) =>
  library.search(question).findIndex(({ name }) => answers.includes(name)) + 1;

it("finds every answer, first for three questions in four, and among the first three for nine in ten", () => {
  const places = QUESTIONS.map(placeOf);
  expect(QUESTIONS.filter((_, n) => places[n] === 0)).toEqual([]);
  const shareWithin = (last) => places.filter((place) => place > 0 && place <= last).length / places.length;
  expect(shareWithin(1)).toBeGreaterThanOrEqual(0.75);
  expect(shareWithin(3)).toBeGreaterThanOrEqual(0.9);
});
