import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { statePathOf } from "../worktrees/state-folder.ts";
import { saveSetupState, setupStateOf } from "./setup-state.ts";

test("the set-up state is read and written under its stored field names", () => {
  const clone = mkdtempSync(join(tmpdir(), "setup-state-"));
  onTestFinished(() => rmSync(clone, { recursive: true }));
  const gitFolder = join(clone, "git-folders", "a");
  const file = statePathOf(gitFolder, "setup");
  mkdirSync(dirname(file), { recursive: true });
  const cache = { commit: "abc", paths: ["node_modules/"], caches: [], digest: "def" };
  const stored = {
    brought: [".env"],
    copied: [".env"],
    supplied: ["node_modules/"],
    stock: { ...cache, recipe: "key" },
  };
  writeFileSync(file, JSON.stringify(stored));

  const state = setupStateOf({ gitFolder });
  rmSync(file);
  saveSetupState({ gitFolder }, state);

  expect(state).toEqual({
    excluded: [".env"],
    copied: [".env"],
    ignored: ["node_modules/"],
    installCache: { ...cache, cacheKey: "key" },
  });
  expect(JSON.parse(readFileSync(file, "utf8"))).toEqual(stored);
});
