import { expect, test } from "vitest";
import { z } from "zod";
import { shortSchemaOf } from "./short-schema.ts";

test("keeps types, near bounds and what is required, and explains a recurring field once", () => {
  const repo = z.string().min(1).max(5000).describe("A repo");
  const input = z.object({ repo, parts: z.array(z.object({ repo, line: z.int().min(0).optional() })).max(5) });

  expect(shortSchemaOf(input)).toEqual({
    type: "object",
    required: ["repo", "parts"],
    properties: {
      repo: { type: "string", description: "A repo" },
      parts: {
        type: "array",
        maxItems: 5,
        items: {
          type: "object",
          required: ["repo"],
          properties: { repo: { type: "string" }, line: { type: "integer" } },
        },
      },
    },
  });
});

test("makes one object of those that differ by their kind, and says what each kind needs", () => {
  const cited = z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("file"), file: z.string(), quote: z.string() }).describe("A quote"),
    z.object({ kind: z.literal("note"), text: z.string() }).describe("A remark"),
  ]);

  expect(shortSchemaOf(cited)).toEqual({
    type: "object",
    required: ["kind"],
    properties: {
      kind: {
        type: "string",
        enum: ["file", "note"],
        description: "file (file, quote): A quote. note (text): A remark.",
      },
      ...{ file: { type: "string" }, quote: { type: "string" }, text: { type: "string" } },
    },
  });
});
