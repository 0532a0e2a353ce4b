import { expect, test } from "vitest";
import { scratchStore } from "../fixtures/scratch-store.ts";

test.each([1, 2, 3, 4, 6, 7])("what needs a person comes first, in pages of %i", (limit) => {
  const { store, addWork } = scratchStore();
  const statuses = ["blocked", "done", "paused", "running", "needs-approval", "failed"];
  for (const status of statuses) addWork({ status });

  const pageAt = (cursor?) => store.listings.work("run", { order: "attention", limit, cursor });
  const pages = [pageAt()];
  while (pages.at(-1).nextCursor) pages.push(pageAt(pages.at(-1).nextCursor));

  const listed = pages.flatMap(({ items }) => items.map(({ status }) => status));
  expect(listed).toEqual(["needs-approval", "paused", "blocked", "running", "failed", "done"]);
  expect(pages.map(({ total }) => total)).toEqual(pages.map(() => statuses.length));
  expect(pages).toHaveLength(Math.ceil(statuses.length / limit));
});

test("each group is in the order of its last change, and a parent needs a person when its child does", () => {
  const { store, addWork } = scratchStore();
  const changedOn = (day) => ({ updatedAt: `2026-01-0${day}T00:00:00.000Z` });
  const parent = addWork({ title: "parent", kind: "quest", status: "running", ...changedOn(1) });
  addWork({ title: "child", status: "blocked", parentId: parent.id, questId: parent.id });
  addWork({ title: "running", status: "running", ...changedOn(2) });
  addWork({ title: "ended last", status: "done", ...changedOn(4) });
  addWork({ title: "ended first", status: "failed", ...changedOn(3) });

  const { items } = store.listings.work(undefined, { order: "attention", parent: "none", limit: 10 });

  expect(items.map(({ title }) => title)).toEqual(["parent", "running", "ended last", "ended first"]);
});

test.each([
  ["rate LIMIT", ["limit"]],
  ["imit to 50%", ["limit"]],
  ['"hello', ["quote"]],
  ['"hello" OR "limit"', []],
  ["limit  rate", ["limit"]],
  ["limit hello", []],
  ["%", ["limit"]],
  ["界", ["quote"]],
  ["e_l", []],
  ["he ", ["quote", "limit"]],
])("a search for %j takes each word literally, anywhere in an intent", (q, titles) => {
  const { store, addWork } = scratchStore();
  addWork({ title: "limit", intent: "Set the rate limit to 50%" });
  addWork({ title: "quote", intent: 'Print the words "hello, 世界"' });

  const { items } = store.listings.work("run", { q, limit: 10 });

  expect(items.map(({ title }) => title)).toEqual(titles);
});

test("a search of as many words as fit is answered", () => {
  const q = Array.from({ length: 500 }, (_, n) => String.fromCodePoint(0x4e00 + n)).join(" ");

  expect(scratchStore().store.listings.work("run", { q, limit: 10 }).items).toEqual([]);
});
