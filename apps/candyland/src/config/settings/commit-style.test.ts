import { expect, test } from "vitest";
import { joinedMessage, styledMessage, styledSubject, withoutSignOff, withSignOff } from "./commit-style.ts";

const plain = { conventionalCommits: false, signOff: false };
const conventional = { ...plain, conventionalCommits: true };

test.for([
  ["Fix the crash.", "fix: fix the crash"],
  ["Update README wording", "docs: update README wording"],
  ["Remove an unused helper", "chore: remove an unused helper"],
  ["HTTP retries", "feat: HTTP retries"],
  ["Feat(api)!: Drop v1", "feat(api)!: drop v1"],
  ["docs: explain it", "docs: explain it"],
  ["parser: Rename a field", "feat: parser: Rename a field"],
])("%s becomes %s", ([given, wanted]) => {
  expect(styledSubject(given, conventional)).toBe(wanted);
});

test("joined messages keep a breaking mark in the subject, and each footer once at the end", () => {
  const messages = ["feat!: a\n\nWhy.\n\nBREAKING CHANGE: one\nand more\nRefs: #1", "feat: b\r\n\r\nRefs: #1"];
  expect(joinedMessage("feat(x): both", messages)).toBe(
    "feat(x)!: both\n\nfeat!: a\n\nWhy.\n\nfeat: b\n\nBREAKING CHANGE: one\nand more\nRefs: #1",
  );
});

test("only the repo's own types are used", () => {
  const style = { ...conventional, types: ["change", "chore"] };
  expect(styledSubject("feat: add it", style)).toBe("chore: add it");
});

test("a long subject is cut between words and kept in the body, where prose and lists wrap and code does not", () => {
  const message = "Limit the attempts of a user\r\n\r\n- one two three four five six\r\n\r\n    some code that is long";
  expect(styledMessage(message, { ...plain, subjectLength: 24, bodyLineLength: 20 })).toBe(
    "Limit the attempts\n\nLimit the attempts\nof a user\n\n- one two three four\n  five six\n\n    some code that is long",
  );
});

test("a sign-off is the user's alone, and joins other trailers", () => {
  const text = withoutSignOff("Add it\n\nRefs: #1\nSigned-off-by: A Model <m@example.com>");
  expect(withSignOff(text, "U <u@example.com>")).toBe("Add it\n\nRefs: #1\nSigned-off-by: U <u@example.com>");
  expect(withSignOff("Add it", "U <u@example.com>")).toBe("Add it\n\nSigned-off-by: U <u@example.com>");
});
