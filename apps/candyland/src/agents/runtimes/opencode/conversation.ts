import { createHash } from "node:crypto";
import { mkdirSync, statSync, utimesSync } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { Usage } from "@candyland/contracts";
import type { Env } from "@candyland/process";
import { z } from "zod";
import type { AgentLaunch, StoredConversations } from "../../runtime.ts";
import { pathsById } from "../shared/stored-conversations.ts";
import { userFolders } from "./folders.ts";

const KEPT_MS = 30 * 86_400_000;

export const Conversation = z.object({
  sessionId: z.string(),
  /** The name of its data folder. */
  folder: z.string(),
  /** The worktree that OpenCode has on record for it. */
  cwd: z.string(),
  /** How many of the session's replies have been charged as OpenCode counted them. */
  replies: z.number(),
  /** What has been charged for a reply that OpenCode has not counted yet. */
  estimate: z.object({ messageId: z.string(), usage: Usage }).optional(),
});
export type Conversation = z.infer<typeof Conversation>;

const foldersOfAgents = (env: Env) => join(userFolders(env).data, "candyland");

export const storedConversations: StoredConversations = {
  folderOf: foldersOfAgents,
  list: (folder) => pathsById(folder, 1, (name) => name),
  idOf: (conversation) => Conversation.safeParse(conversation).data?.folder,
};

/**
 * OpenCode keeps all conversations in one database, from which it also loads settings. So each agent gets a data folder
 * of its own, and sees neither the user's nor another agent's. `home` is what OpenCode needs as XDG_DATA_HOME.
 */
export function createDataFolder({
  env,
  scratch,
  conversation,
}: Pick<AgentLaunch, "env" | "scratch" | "conversation">) {
  const name =
    Conversation.safeParse(conversation).data?.folder ??
    createHash("sha256").update(scratch).digest("hex").slice(0, 16);
  const home = join(foldersOfAgents(env), name);
  const path = join(home, "opencode");
  mkdirSync(path, { recursive: true, mode: 0o700 });
  const now = new Date();
  utimesSync(home, now, now);
  return { name, home, path };
}

/** Deletes the conversations that no agent has used for a long time. Such an agent would start its job again. */
export async function removeUnusedFolders(env: Env): Promise<void> {
  for (const name of await readdir(foldersOfAgents(env))) {
    const folder = join(foldersOfAgents(env), name);
    // `gc` may have deleted it meanwhile.
    const usedAt = statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (usedAt < Date.now() - KEPT_MS) await rm(folder, { recursive: true, force: true });
  }
}
