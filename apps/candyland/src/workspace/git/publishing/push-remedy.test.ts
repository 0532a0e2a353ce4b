import { expect, test } from "vitest";
import { pushRefusals } from "../../../forge/github/push-refusals.ts";
import { pushRefusals as ofGitLab } from "../../../forge/gitlab/push-refusals.ts";
import { pushRemedy } from "./push-remedy.ts";

const ruleViolation = (details: string) => `remote: error: GH013: Repository rule violations found for refs/heads/work.
${details}
 ! [remote rejected] 8728dbe -> work (push declined due to repository rule violations)
error: failed to push some refs to 'https://github.com/acme/app.git'`;

test("a push that is refused for a secret says to revoke and remove it, and not to relax a rule", () => {
  const output = ruleViolation("remote: - GITHUB PUSH PROTECTION\nremote:     - Push cannot contain secrets");

  const remedy = pushRemedy(output, "r-7k2", pushRefusals);

  expect(remedy).toMatch(/revoke it.*detritus retry r-7k2/);
  expect(remedy).not.toContain("rule");
});

test.for([
  [ruleViolation("remote: - Commits must have verified signatures."), "rule that is named above"],
  ["remote: error: GH006: Protected branch update failed for refs/heads/work.", "protection rules"],
  ["remote: error: GH001: Large files detected.\n ! [remote rejected] work", "too large"],
  ["remote: error: GH007: Your push would publish a private email address.", "email settings"],
])("each refusal by GitHub has its own remedy: %#", ([output = "", remedy]) => {
  expect(pushRemedy(output, "r-7k2", pushRefusals)).toContain(remedy);
});

test.for([
  ["remote: PUSH BLOCKED: Secrets detected in code changes", "revoke it"],
  ['remote: GitLab: File "big.bin" is larger than the allowed size of 50 MiB', "too large"],
  ["remote: GitLab: Commit message does not follow the pattern 'ABC-'", "push rule"],
  ["remote: You are not allowed to upload code.", "write_repository"],
  ["remote: GitLab: You are not allowed to push code to protected branches on this project.", "protection rules"],
])("each refusal by GitLab has its own remedy: %#", ([output = "", remedy]) => {
  expect(pushRemedy(output, "r-7k2", ofGitLab)).toContain(remedy);
});
