import { expect, test } from "vitest";
import { scratchStore } from "./fixtures/scratch-store.ts";

test.each([1, 2, 3, 4, 6, 7])("what needs a person comes first, in pages of %i", (limit) => {
  const { store, addWork } = scratchStore();
  const statuses = ["blocked", "done", "paused", "running", "needs-approval", "failed"];
  for (const status of statuses) addWork({ status });

  const pageAt = (cursor?) => store.listings.work("run", { order: "attention", limit, cursor });
  const pages = [pageAt()];
  while (pages.at(-1).nextCursor) pages.push(pageAt(pages.at(-1).nextCursor));

  const listed = pages.flatMap(({ items }) => items.map(({ status }) => status));
  expect(listed).toEqual(["needs-approval", "paused", "blocked", "failed", "running", "done"]);
  expect(pages).toHaveLength(Math.ceil(statuses.length / limit));
});
