import type { AgentCommands } from "../forge.ts";

const each = (nouns: string[], verbs: string[]) => nouns.flatMap((noun) => verbs.map((verb) => `glab ${noun} ${verb}`));

/** The verbs that write include their aliases, such as `accept` for `merge`. */
export const agentCommands: AgentCommands = {
  reading: [
    ...each(["issue", "mr", "repo", "release"], ["view", "list"]),
    ...each(["mr"], ["diff", "issues", "approvers"]),
    ...each(["ci"], ["list", "get", "status", "trace"]),
    ...["glab label list", "glab repo search"],
  ],
  writing: [
    ...each(
      ["issue", "mr"],
      ["create", "new", "note", "comment", "update", "close", "reopen", "open", "delete", "del"],
    ),
    ...each(["mr"], ["revoke", "unapprove"]),
  ],
  publishing: [
    ...each(["mr"], ["create", "new", "for", "new-for", "create-for", "for-issue", "note", "comment", "approve"]),
    // `update` can merge too, through a quick action in the description.
    ...each(["mr"], ["merge", "accept", "update", "rebase"]),
    ...each(["stack", "stacks"], ["sync"]),
  ],
  api: "glab api",
};
