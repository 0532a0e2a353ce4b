import type { AgentLaunch } from "../../runtime.ts";

const bash = (command: string) => `Bash(${command}:*)`;

const ghReading = [
  ...["view", "list", "status"].flatMap((verb) => [`gh issue ${verb}`, `gh pr ${verb}`]),
  ...["view", "list"].flatMap((verb) => [
    `gh repo ${verb}`,
    `gh run ${verb}`,
    `gh release ${verb}`,
    `gh workflow ${verb}`,
  ]),
  "gh pr diff",
  "gh pr checks",
  "gh label list",
  "gh search",
  "gh api",
].map(bash);

/** `gh api` sends a GET unless one of these flags says otherwise. */
const ghApiWriting = ["-X", "-iX", "--method", "-f", "-if", "-F", "-iF", "--field", "--raw-field", "--input"].flatMap(
  (flag) => [`Bash(gh api ${flag}*)`, `Bash(gh api * ${flag}*)`],
);

/** Denied outright, because the user's own settings may allow all of Bash. */
const ghWriting = ["create", "comment", "edit", "close", "reopen", "delete", "review", "ready"]
  .flatMap((verb) => [`gh issue ${verb}`, `gh pr ${verb}`])
  .map(bash);

const GIT_READING_VERBS = ["log", "show", "diff", "status", "blame", "ls-files", "ls-tree", "rev-parse", "merge-base"];

/** In a linked worktree claude runs no git command without a rule. A rule cannot hold every character of a path. */
function gitReadingIn(folders: string[]): string[] {
  const withFolder = folders.filter((folder) => !/[\s,()*]/.test(folder)).map((folder) => `git -C ${folder}`);
  return ["git", "git --no-pager", ...withFolder].flatMap((git) =>
    GIT_READING_VERBS.map((verb) => bash(`${git} ${verb}`)),
  );
}

/** The one way in which those commands write. */
const gitWritingToFile = ["Bash(git * --output=*)", "Bash(git * --output *)"];

/** Only Candyland publishes. */
const publishing = ["git push", "gh pr create", "gh pr comment", "gh pr review", "gh pr merge"].map(bash);

/**
 * The sandbox guards files, so in it every tool call is allowed that no rule denies. It cannot guard the `gh` login, and
 * the rules for that prevent only accidents. So do all rules when there is no sandbox.
 */
export function permissionsOf({ access, servers, cwd, readable, sandbox }: AgentLaunch) {
  const mcp = servers.map(({ name }) => `mcp__${name}`);
  // Any other mode refuses to edit files such as .npmrc. The rules still apply where a policy forbids this mode.
  const mode = sandbox.isOn ? "bypassPermissions" : "dontAsk";
  if (access === "edit") {
    const tools = ["Bash", "Read", "Edit", "Write", "Glob", "Grep"];
    return { mode, tools, allowed: [...mcp, "Bash", "Edit(./**)"], denied: publishing };
  }
  const web = access === "browse" ? ["WebFetch", "WebSearch"] : [];
  // With no rule for Bash, claude runs the commands that it knows only read, such as cat, and refuses the rest.
  const shell = sandbox.isOn ? ["Bash"] : [...ghReading, ...gitReadingIn([cwd, ...readable])];
  return {
    mode,
    tools: ["Bash", "Read", "Glob", "Grep", ...web],
    allowed: [...mcp, ...web, ...shell],
    denied: [...publishing, ...ghWriting, ...ghApiWriting, ...(sandbox.isOn ? [] : gitWritingToFile)],
  };
}
