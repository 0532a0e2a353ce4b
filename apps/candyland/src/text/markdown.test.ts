import { lexer, marked } from "marked";
import { expect, test } from "vitest";
import { bullets, code, fenced, inline, table } from "./markdown.ts";

const hostile = [
  "<img src=x>",
  "![a](b) [c](d)",
  "**b** _i_ ~~s~~",
  "# Title\n- item",
  "``` \n```",
  "a `b",
  "\\`<b>`",
  "&lt;",
];

test.for(hostile)("%j stays text, on a line and in a fence", (text) => {
  expect(marked(inline(text), { async: false }).replace(/<\/?(p|code)>/g, "")).not.toContain("<");
  expect([...lexer(fenced(text, 100))]).toMatchObject([{ type: "code", text }]);
  expect(lexer(code(`x ${text} x`))[0].tokens).toMatchObject([{ type: "codespan" }]);
});

test("code spans stay", () => {
  expect(inline("a*b in `a_b*c`")).toBe("a\\*b in `a_b*c`");
});

test("a bar stays in its cell, and what does not fit is counted", () => {
  expect(lexer(table(["A"], [[code("x || y")]]))[0].rows).toMatchObject([[{ text: "`x || y`" }]]);
  expect(bullets(["one", "two", "three"], 12)).toBe("- one\n- two\n- … and 1 more, cut for length.");
});
