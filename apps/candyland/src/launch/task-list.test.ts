import { expect, test } from "vitest";
import { parseTaskList } from "./task-list.ts";

const titlesOf = (text) => parseTaskList(text).map(({ title }) => title);

test.for([
  [
    "boxes",
    "# Plan\r\n\r\nSome words.\r\n\r\n- [ ] Café\r\n- [x] Done\r\n\r\n## Later\r\n\r\n* [X] Done\r\n* [ ] Two\r\n",
  ],
  ["numbers", "1. Café\n2) Two"],
  ["plain lines", "Café\n\n  Two  \n"],
  ["plain boxes", "[ ] Café\n[x] Done\n[ ] Two"],
  ["comments and code", "<!--\n- Hidden\n-->\n\n```\n- Code\n```\n\n- Café\n- Two"],
  ["an open box under a checked one", "- [x] Done\n  - [ ] Café\n  - a note\n- [ ] Two"],
])("a list with %s gives its open tasks", ([, text]) => {
  expect(titlesOf(text)).toEqual(["Café", "Two"]);
});

test("what is nested in an item belongs to its task", () => {
  expect(parseTaskList("- [ ] Parent\n  - child\n\n  More.")).toEqual([
    { title: "Parent", text: "Parent\n- child\n\nMore." },
  ]);
});

test.for([
  ["- [x] Done", "no open task"],
  ["- task\n".repeat(201), "the limit is 200"],
  [`${"- ".repeat(5000)}deep`, "nested"],
])("a list that is empty, too long or too deep is refused", ([text, why]) => {
  expect(() => parseTaskList(text)).toThrow(why);
});
