import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { fileRemarks, patchedFiles } from "./patch.ts";

/** The patch that git prints for going from the files `before` to the files `after`. */
function gitPatch(before, after, { quotePath = false, executable, binary = true } = {}) {
  const cwd = mkdtempSync(join(tmpdir(), "patch-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const env = { PATH: process.env.PATH, HOME: cwd, GIT_CONFIG_NOSYSTEM: "1" };
  const git = (args, input) => execFileSync("git", args, { cwd, env, input, encoding: "utf8" });
  function treeOf(files, executable) {
    const entries = Object.entries(files).map(([path, content]) => {
      const blob = git(["hash-object", "-w", "--stdin"], content).trim();
      return `${path === executable ? "100755" : "100644"} ${blob}\t${path}\0`;
    });
    git(["read-tree", "--empty"]);
    git(["update-index", "-z", "--index-info"], entries.join(""));
    return git(["write-tree"]).trim();
  }
  git(["init", "--quiet"]);
  const diff = ["diff-tree", "-r", "--patch", "--find-renames", ...(binary ? ["--binary"] : [])];
  return git(["-c", `core.quotePath=${quotePath}`, ...diff, treeOf(before), treeOf(after, executable)]);
}

const described = (patch) => patchedFiles(patch).map((file) => [file.path, ...fileRemarks(file)]);

describe.each(["a b/c.txt", "café/é.txt", 'say "hi"', "tab\tand\\slash", "users'"])("the path %j", (path) => {
  const one = { [path]: "one\n" };

  test("is read from an added and from a deleted file", () => {
    expect(patchedFiles(gitPatch({}, one))).toMatchObject([{ path, change: "added", added: 1, removed: 0 }]);
    expect(patchedFiles(gitPatch(one, {}))).toMatchObject([{ path, change: "deleted", added: 0, removed: 1 }]);
  });

  test("is read from a binary file, both sides of a rename and a change of mode", () => {
    for (const binary of [true, false])
      expect(described(gitPatch({}, { [path]: "\0\x01" }, { binary }))).toEqual([[path, "added", "binary"]]);
    expect(described(gitPatch({ "old b/name": "one\n" }, one))).toEqual([[path, "renamed from old b/name"]]);
    expect(described(gitPatch(one, { new: "one\n" }))).toEqual([["new", `renamed from ${path}`]]);
    expect(described(gitPatch(one, one, { executable: path }))).toEqual([[path, "made executable"]]);
  });
});

test("accents that git writes as octal bytes are decoded", () => {
  expect(described(gitPatch({}, { "café.txt": "" }, { quotePath: true }))).toEqual([["café.txt", "added"]]);
});

test("content that looks like a header stays content", () => {
  const patch = gitPatch({ a: "-- a rule\n" }, { a: "diff --git a/x b/x\nrename to x\n++ b/x\r+cr\n" });

  expect(patchedFiles(patch)).toMatchObject([{ path: "a", change: "modified", added: 3, removed: 1 }]);
});

test("a patch may be empty, or cut anywhere", () => {
  const patch = gitPatch({}, { "a.txt": "one\n", "b.txt": "two\nthree\nfour\n" });

  expect(patchedFiles("")).toEqual([]);
  expect(patchedFiles(patch.slice(0, patch.indexOf("+three")))).toMatchObject([{ added: 1 }, { added: 1 }]);
  for (let end = 0; end < patch.length; end++) expect(() => patchedFiles(patch.slice(0, end))).not.toThrow();
});
