import { expect, test } from "vitest";
import { configuredStyle } from "./configured-style.ts";
import { styleOfHistory } from "./history.ts";
import { targetsInGuide } from "./target-branch.ts";

const rootOf = (files) => ({ files: [], paths: async () => Object.keys(files), read: async (path) => files[path] });
const conventionalCommits = true;

test.for([
  [
    "commitlint.config.js",
    "export default { extends: ['@commitlint/config-conventional'] };",
    { conventionalCommits, subjectLength: 100, bodyLineLength: 100 },
  ],
  [
    ".commitlintrc.json",
    `{"extends": ["@commitlint/config-conventional"], "rules": {"header-max-length": [2, "always", 60],
      "body-max-line-length": [0, "always", 9], "type-enum": [2, "always", ["add", "fix"]],
      "signed-off-by": [2, "always", "Signed-off-by:"]}}`,
    { conventionalCommits, subjectLength: 60, types: ["add", "fix"], signOff: true },
  ],
  [
    ".commitlintrc.yml",
    "rules:\r\n  type-enum:\r\n    - 2\r\n    - always\r\n    - - add\r\n      - fix\r\n  header-max-length:\r\n    - 2\r\n    - always\r\n    - 64\r\n",
    { conventionalCommits, types: ["add", "fix"], subjectLength: 64 },
  ],
  [
    ".gitlint",
    "[general]\n# contrib=contrib-title-conventional-commits\ncontrib=CC1\n[title-max-length]\nline-length=50\n",
    { signOff: true, subjectLength: 50, bodyLineLength: 80 },
  ],
  ["pyproject.toml", '[tool.commitizen]\nname = "cz_conventional_commits"\n', { conventionalCommits }],
  ["pyproject.toml", "[project]\n", {}],
  ["package.json", '{"scripts": {"commitlint": "commitlint"}}', {}],
  [".github/dco.yml", "", { signOff: true }],
])("the rules in %s are read", async ([path, text, rules]) => {
  expect(await configuredStyle(rootOf({ [path]: text }))).toEqual(rules);
});

test("a few contributors' habits are not the repo's", () => {
  const own = { subject: "fix: it", body: "Signed-off-by: A <a@example.com>" };
  const usual = { subject: "parser: mend it", body: "" };
  expect(styleOfHistory([own, own, usual, usual])).toMatchObject({ conventionalCommits: false, signOff: false });
});

test.for([
  ["Please submit pull requests against the\ndevelop branch.", ["develop"]],
  ["Never open a PR against `main`; target `develop`.", ["develop"]],
  ["PRs that add to the docs are welcome.", []],
  ["We release from develop.", []],
])("the guide that says %j names %j", async ([text, targets]) => {
  expect(await targetsInGuide(rootOf({ guide: text }), "guide", ["main", "develop", "docs"])).toEqual(targets);
});
