import type { AgentCommands } from "../forge.ts";

const each = (nouns: string[], verbs: string[]) => nouns.flatMap((noun) => verbs.map((verb) => `gh ${noun} ${verb}`));

export const agentCommands: AgentCommands = {
  reading: [
    ...each(["issue", "pr"], ["view", "list", "status"]),
    ...each(["repo", "run", "release", "workflow"], ["view", "list"]),
    ...["gh pr diff", "gh pr checks", "gh label list", "gh search"],
  ],
  writing: each(["issue", "pr"], ["create", "new", "comment", "edit", "close", "reopen", "delete", "review", "ready"]),
  publishing: each(["pr"], ["create", "new", "comment", "review", "merge"]),
  api: "gh api",
};
