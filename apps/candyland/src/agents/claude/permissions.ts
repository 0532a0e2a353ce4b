import type { AgentLaunch } from "../runtime.ts";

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
const ghApiWriting = ["-X", "--method", "-f", "-F", "--field", "--raw-field", "--input"].flatMap((flag) => [
  `Bash(gh api ${flag}*)`,
  `Bash(gh api * ${flag}*)`,
]);

/** Denied outright, because the user's own settings may allow all of Bash. */
const ghWriting = ["create", "comment", "edit", "close", "reopen", "delete", "review", "ready"]
  .flatMap((verb) => [`gh issue ${verb}`, `gh pr ${verb}`])
  .map(bash);

const publishing = ["git push", "gh pr create"].map(bash);
const neverAllowed = ["gh pr merge", "git push --force", "git push -f"].map(bash);

/** These guard against accidents. An agent with Bash runs as the user, and is not sandboxed. */
export function permissionsOf({ access, mayPublish, servers }: AgentLaunch) {
  const mcp = servers.map(({ name }) => `mcp__${name}`);
  if (access === "read") {
    // With no rule for it, claude runs the commands that it knows only read, such as git diff, and refuses the rest.
    return {
      tools: ["Bash", "Read", "Glob", "Grep"],
      allowed: [...mcp, ...ghReading],
      denied: [...neverAllowed, bash("git push"), ...ghWriting, ...ghApiWriting],
    };
  }
  return {
    tools: ["Bash", "Read", "Edit", "Write", "Glob", "Grep"],
    allowed: [...mcp, "Bash", "Edit(./**)"],
    denied: mayPublish ? neverAllowed : [...neverAllowed, ...publishing],
  };
}
