import { createHash } from "node:crypto";
import { join } from "node:path";
import type { Env } from "@candyland/process";
import { z } from "zod";
import type { StoredConversations } from "../../runtime.ts";
import { pathsById } from "../shared/stored-conversations.ts";
import { noTokens, TokenTotals } from "./meter.ts";
import { userHomeOf } from "./user-config.ts";

export const Conversation = z.object({
  /** Names the folder that holds it, after the worktree in which it began. */
  folder: z.string(),
  /** codex's id for the thread, once it has one. */
  sessionId: z.string().optional(),
  /** A digest of the last system prompt that the model was given. */
  systemPrompt: z.string().optional(),
  charged: TokenTotals,
});
export type Conversation = z.infer<typeof Conversation>;

export const digestOf = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 24);

export const conversationOf = ({ conversation, cwd }: { conversation: unknown; cwd: string }): Conversation =>
  conversation === null ? { folder: digestOf(cwd), charged: noTokens } : Conversation.parse(conversation);

/** It is among the user's own sessions, so that `codex fork` finds a conversation by its id. */
const folderOfAgents = (env: Env): string => join(userHomeOf(env), "sessions", "candyland");

export const sessionsFolderOf = (env: Env, { folder }: Conversation): string => join(folderOfAgents(env), folder);

/** All agents of one worktree share a folder, in which each has a file `<year>/<month>/<day>/rollout-<time>-<id>.jsonl`. */
export const storedConversations: StoredConversations = {
  folderOf: folderOfAgents,
  list: (folder) => pathsById(folder, 5, (name) => name.match(/^rollout-.*-([\da-f-]{36})\.jsonl/)?.[1]),
  idOf: (conversation) => Conversation.safeParse(conversation).data?.sessionId,
};
