import { expect, test } from "vitest";
import { entriesOf, fromFirstCompleteTurn } from "./entries.ts";

const calls = (input, callId) => ({ kind: "agent.tool-call", data: { tool: "Bash", input, callId } });
const answers = (text, callId) => ({ kind: "agent.tool-result", data: { text, isError: false, callId } });
const resumes = { kind: "agent.started", data: { role: "coder", job: "build", resumed: true } };

const pairsOf = (...events) =>
  entriesOf(events, "/work/app").flatMap(({ input, result }) => (input ? [[input, result?.text]] : []));

test("calls made together get their results in order", () => {
  expect(pairsOf(calls("a"), calls("b"), answers("A"), answers("B"))).toEqual([
    ["a", "A"],
    ["b", "B"],
  ]);
});

test("calls with ids get their own results, whichever ends first", () => {
  expect(pairsOf(calls("a", "1"), calls("b", "2"), answers("B", "2"), answers("A", "1"))).toEqual([
    ["a", "A"],
    ["b", "B"],
  ]);
});

test.each([
  ["bash", { description: "Lists files", command: "ls -a" }, "ls -a"],
  ["bash", { command: "printf 'a\\n'\n\tls" }, "printf 'a\\n'  ls"],
  ["write", { content: 'A "path": "b"', filePath: "/work/app/a.js" }, "a.js"],
  ["kb_get", { names: ["core/coder", "core/build"] }, "core/coder"],
  ["kb_get", { name: "core/build" }, "core/build"],
  ["report", { summary: "Done.", proofs: [{ command: "npm test" }] }, "Done."],
])("a call of %s shows what it is about", (tool, input, subject) => {
  const call = { kind: "agent.tool-call", data: { tool, input: JSON.stringify(input) } };

  expect(entriesOf([call], "/work/app")).toMatchObject([{ subject }]);
});

test("a call that was cut off does not take the result of a later one", () => {
  expect(pairsOf(calls("a"), resumes, calls("b"), answers("B"))).toEqual([
    ["a", undefined],
    ["b", "B"],
  ]);
});

test("a log that starts in the middle of a turn gives no call the result of another", () => {
  const cut = [calls("b"), answers("A"), answers("B"), calls("c"), answers("C")];

  expect(pairsOf(...fromFirstCompleteTurn(cut))).toEqual([["c", "C"]]);
});
