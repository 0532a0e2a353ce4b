import { expect, test } from "vitest";
import { optionalChecks } from "./discover.ts";

const rootWith = (scripts) => {
  const files = { "package.json": JSON.stringify({ scripts }), "tsconfig.json": "{}" };
  return { files: Object.keys(files), read: async (file) => files[file], paths: async () => Object.keys(files) };
};

test("tsc is optional where it is a guess, and the repo's own type check is not", async () => {
  expect(await optionalChecks(rootWith({ test: "vitest run" }))).toEqual(["npx --no-install tsc --noEmit"]);
  expect(await optionalChecks(rootWith({ test: "vitest run", typecheck: "tsc" }))).toEqual([]);
});
