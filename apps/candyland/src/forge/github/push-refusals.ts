import type { Dialect } from "../dialect.ts";

/** GH013 covers every repository rule, so the specific rules come before it. */
export const pushRefusals: Dialect["pushRefusals"] = [
  {
    pattern: /GITHUB PUSH PROTECTION|push cannot contain secrets|GH009/i,
    remedy: (newWork) =>
      "GitHub found a secret in the change. If it is real, revoke it; then " +
      `${newWork("Remove the secret")}. If it is not, allow it at the link above, then resume.`,
  },
  {
    pattern: /GH001|exceeds GitHub's file size limit/,
    remedy: (newWork) => `A file is too large for GitHub, so ${newWork("Remove the large file")}.`,
  },
  {
    pattern: /GH007/,
    remedy: () =>
      "GitHub refuses commits that show your private email address. Allow that in your account's email settings, then resume.",
  },
  { pattern: /workflow.{0,3} scope/i, remedy: () => "Run `gh auth refresh --scopes workflow`, then resume." },
  {
    pattern: /GH013|rule violation/i,
    remedy: () => "Meet the repository's rule that is named above, or get an exception to it, then resume.",
  },
];
