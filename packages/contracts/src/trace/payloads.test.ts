import { expect, test } from "vitest";
import { z } from "zod";
import { Preview } from "../records/work/preview.ts";
import { withPayloads } from "./payloads.ts";

test("text is a payload at any depth, unless its name says otherwise", () => {
  const schema = z.object({
    runId: z.string(),
    novel: z.string(),
    anything: z.unknown(),
    byName: z.record(z.string(), z.number()),
    rows: z.array(z.object({ count: z.int(), notes: z.array(z.string()) })).nullable(),
  });
  const value = { runId: "r-1", novel: "a", anything: {}, byName: { b: 1 }, rows: [{ count: 1, notes: ["c"] }] };

  expect(withPayloads(schema, "marked").parse(value)).toEqual(value);
  expect(withPayloads(schema, "omitted").parse(value)).toEqual({ runId: "r-1", rows: [{ count: 1 }] });
});

test("a flag or a time that has a default is no payload, and text inside a list that has one still is", () => {
  const schema = Preview.pick({ remote: true, until: true, attachments: true, skills: true });
  const until = "2026-01-01T07:00:00Z";
  const attachments = [{ name: "plan.md", bytes: 1, mayBeCommitted: false }];

  expect(withPayloads(schema, "omitted").parse({ remote: true, until, attachments, skills: ["a"] })).toEqual({
    remote: true,
    until,
    attachments: [{ bytes: 1, mayBeCommitted: false }],
  });
});
