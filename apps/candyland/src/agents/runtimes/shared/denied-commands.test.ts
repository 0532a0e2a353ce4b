import { expect, test } from "vitest";
import { type CommandRules, denialOf } from "./denied-commands.ts";

const forgeCommands = [
  { reading: ["gh pr view"], writing: ["gh issue close"], publishing: ["gh pr merge"], api: "gh api" },
];
const coder: CommandRules = { access: "edit", forgeCommands, sandbox: { isOn: true } };
const reviewer: CommandRules = { ...coder, access: "read" };
const unsandboxedReviewer: CommandRules = { ...reviewer, sandbox: { isOn: false } };

test.each([
  "git push",
  "npm test && git -C ../other push origin HEAD",
  "echo $(/usr/bin/git 'push')",
  "GIT_TRACE=1 timeout 30 git -c a.b=c push",
  `/bin/bash -lc "cd app; git push"`,
  "env A=1 sh -c 'eval git push'",
  "gh -R o/r pr merge 1",
  "gh pr --repo=o/r merge",
  "gh api repos/o/r/issues -f title=x",
  "gh api -XDELETE repos/o/r",
])("no agent may publish with %s", (command) => {
  expect(denialOf(command, coder)).toMatch(/Only Candyland publishes/);
});

test.each([
  "git stash push",
  `git commit -m "git push"`,
  "cat > notes.md <<'END'\ngit push\nEND",
  "gh api repos/o/r",
  "gh issue close 1",
])("a coder may run %s", (command) => {
  expect(denialOf(command, coder)).toBeUndefined();
});

test("a role that only reads may run anything in the sandbox, but may not write to a forge", () => {
  expect(denialOf("npm test > log", reviewer)).toBeUndefined();
  expect(denialOf("gh issue close 1", reviewer)).toMatch(/may not write to a forge/);
});

test.each([
  "git --no-pager -C '/a b' diff main 2>&1 | head -20",
  "cd src && rg -n word . 2>/dev/null",
  "bash -lc 'sed -n 1,20p a.ts'",
  "find . -name '*.ts' | sort | wc -l",
  "gh pr view 1; gh api repos/o/r",
])("without a sandbox, a role that only reads may run %s", (command) => {
  expect(denialOf(command, unsandboxedReviewer)).toBeUndefined();
});

test.each([
  "npm test",
  "echo a > file",
  "{ cat a; } >> file",
  "cat $(touch file)",
  "git checkout main",
  "git diff --output=file",
  "git -c core.pager=touch log",
  "GIT_EXTERNAL_DIFF=touch git diff",
  "find . -delete",
  "sed -i 1p file",
  "sed -n 'w file' a",
  "sort -o file a",
  "bash -c 'rm file'",
  "bash script.sh",
  "./cat a",
  "cat 'unclosed",
])("without a sandbox, a role that only reads may not run %s", (command) => {
  expect(denialOf(command, unsandboxedReviewer)).toMatch(/only commands that read/);
});
