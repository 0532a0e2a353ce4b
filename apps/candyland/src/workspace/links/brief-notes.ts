import type { ClonedRepo } from "../clone/cloned-repo.ts";

/** What an agent's brief says of one library that a repo depends on. */
interface LinkNote {
  repo: string;
  /** The unreleased commit that is used, if one is. */
  commit?: string;
  note: string;
}

export interface RepoInBrief {
  name: string;
  path: string;
  links?: LinkNote[];
}

export function repoInBrief(
  repo: ClonedRepo,
  path: string,
  access: "edit" | "read",
  reposOfWork: string[],
): RepoInBrief {
  const { name, spec } = repo;
  const links = spec.links?.map(({ repo: library, isByPath }): LinkNote => {
    const link = repo.links.head.find((link) => link.repo === library);
    if (!reposOfWork.includes(library)) return { repo: library, note: notInWork(name, library) };
    if (!link?.isUnreleased) return { repo: library, note: notYetLinked(name, library) };
    const advice = access === "read" ? FOR_READERS : isByPath ? forPathEditors(library) : forEditors(library);
    return { repo: library, commit: link.commit, note: `${linked(name, library)} ${advice}` };
  });
  return links ? { name, path, links } : { name, path };
}

const notInWork = (consumer: string, library: string) =>
  `${consumer} may have been written against a version of ${library} that is not released yet, and ${library} is not linked in ` +
  "this work. If set-up or a check fails for that reason, neither undo the change nor work around it. Escalate: a person must " +
  `release ${library}, and update the dependency and the lockfile.`;

const notYetLinked = (consumer: string, library: string) =>
  `${consumer} depends on ${library}, and here it has none of this work's changes to ${library}. Once ${library} is changed, ` +
  `Candyland builds and tests ${consumer} against that unreleased code, so no release, set-up step or path dependency is needed. ` +
  `A task or child in ${consumer} that uses such a change must depend on the one in ${library} that makes it. ` +
  `Plan no change to the version that ${consumer} asks for, unless this work also raises it in ${library}'s own manifest.`;

const linked = (consumer: string, library: string) =>
  `${consumer} is built, checked and proved against this unreleased commit of ${library}. Its pull request will be a draft ` +
  `that says to merge and release ${library} first, and then to update the dependency and the lockfile.`;

const FOR_READERS =
  "So it is no fault if its manifest names the old version or one that is not released yet, or if its lockfile is behind. " +
  "Your own worktree is not linked: run its tests with the `check` tool.";

const forPathEditors = (library: string) =>
  `The path in your manifest leads to a copy of ${library} at that commit. Edits to that copy are lost. If its dependencies have changed, update your lockfile as usual.`;

const forEditors = (library: string) =>
  [
    "Your worktree is linked to it already.",
    `In the manifest, ask for the version that ${library}'s own manifest now has. If that is unchanged, or it has none, as in Go, keep the version that is there.`,
    `Never write a path, \`file:\`, \`replace\`, \`[patch]\` or go.work for ${library}.`,
    `Leave ${library}'s entry in the lockfile as it is: the checks do not need it to match, and Candyland drops any change to a lockfile that shows the link.`,
    "Do not run an install, `go get` or `go mod tidy` without need, since it may fail on the unreleased version or bring back the released one.",
    "If you need another new dependency, add it before you raise this version.",
    `If a command of yours cannot find ${library}'s new code, use the \`check\` tool, which always has the link.`,
  ].join(" ");
