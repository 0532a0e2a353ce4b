import { expect, test } from "vitest";
import { inputOf } from "./tool-call.ts";

test.each(["execute", "edit"])("an input too deeply nested to write out does not end the agent (%s)", (kind) => {
  const rawInput = { deep: JSON.parse(`${"[".repeat(100_000)}${"]".repeat(100_000)}`) };

  expect(inputOf({ toolCallId: "1", kind, rawInput })).toContain("nested too deeply");
});
