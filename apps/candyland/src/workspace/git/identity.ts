import type { Diagnosis } from "@candyland/contracts";
import type { Git } from "./git.ts";

const NO_IDENTITY = /identity unknown|auto-detection is disabled|empty ident name|only of disallowed characters/;

export const SET_IDENTITY =
  'git config --global user.name "Your Name" && git config --global user.email you@example.com';

/** Whether the user has told git who commits. A name that git would guess from the machine does not count. */
export async function hasIdentity(git: Git): Promise<boolean> {
  for (const ident of ["GIT_AUTHOR_IDENT", "GIT_COMMITTER_IDENT"])
    if (!(await git.readIfAny(["-c", "user.useConfigOnly=true", "var", ident], NO_IDENTITY))) return false;
  return true;
}

/** Only a warning, since a repo may have an identity of its own. A git that cannot run has its own diagnosis. */
export async function diagnoseIdentity(git: Git): Promise<Diagnosis[]> {
  if (await hasIdentity(git).catch(() => true)) return [];
  const detail = "git has no name or email in this folder, and a launch needs them";
  return [{ name: "git identity", state: "warning", detail, remedy: `Run: ${SET_IDENTITY}` }];
}
