import fc from "fast-check";
import { expect, test } from "vitest";
import { misquoted, unquotedParts } from "./quoted-requirements.ts";

const INSTRUCTION = "1. Answer 413 over 1 MB.\r\n2. Log the size, and also count refusals.\r\n\r\n3. Rename the café.";

test("a quote is found whatever its white space, case and Unicode form", () => {
  const quotes = ["answer 413\n over 1 MB", "Rename the cafe\u0301", "Answer 429", "Log the size … refusals"];
  expect(misquoted(quotes, ["Something else", INSTRUCTION])).toEqual(["Answer 429", "Log the size … refusals"]);
});

test("what no quote covers is listed, without numbering or joining words", () => {
  expect(unquotedParts(INSTRUCTION, ["Answer 413 over 1 MB", "Log the size", "count refusals"])).toEqual([
    "3. Rename the café.",
  ]);
  expect(unquotedParts("Add double. Add half.", ["Add"])).toEqual(["double.", "Add half."]);
});

test("a long instruction gives a bounded list", () => {
  const parts = unquotedParts("Do this.\n".repeat(100), []);
  expect([parts.length, parts.at(-1)]).toEqual([41, "[… and 60 more …]"]);
});

test("any text is covered by a quote of all of it", () => {
  fc.assert(
    fc.property(fc.string({ unit: "grapheme" }), (text) => {
      expect([misquoted([text], [text]), unquotedParts(text, [text])]).toEqual([[], []]);
    }),
    { seed: 1 },
  );
});
