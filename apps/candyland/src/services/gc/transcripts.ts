import { setImmediate as otherWork } from "node:timers/promises";
import type { GcReport } from "@candyland/contracts";
import { messageOf } from "../../errors.ts";
import type { WorkRow } from "../../store/tables/work.ts";
import { removeFolder, sizeOfAll } from "../../workspace/files/folders.ts";
import type { Needs } from "../dependencies.ts";

export type TranscriptNeeds = Needs<"store" | "environments" | "runtimes">;

/** What is left of one agent's transcript: its output in the store, and its conversation in its client's folder. */
interface Transcript {
  work: WorkRow;
  agentId: string;
  taskId: string | null;
  storedBytes: number;
  paths: string[];
  conversationBytes: number;
}

export async function findTranscripts(deps: TranscriptNeeds, works: WorkRow[]): Promise<Transcript[]> {
  const { store, environments, runtimes } = deps;
  const listings = new Map<string, Map<string, string[]>>();
  const found: Transcript[] = [];
  for (const work of works) {
    const agents = store.transcripts.agentsOf(work.id);
    if (agents.length === 0) continue;
    const known = runtimes(store.work.input(work.id).spec.settings);
    const env = environments.peek(work);

    for (const { id: agentId, taskId, runtime, conversation } of agents) {
      const stored = known.find(({ name }) => name === runtime)?.conversations;
      const id = stored?.idOf(conversation);
      let paths: string[] = [];
      if (stored && id) {
        const folder = stored.folderOf(env);
        if (!listings.has(folder)) listings.set(folder, await stored.list(folder));
        paths = listings.get(folder)?.get(id) ?? [];
        // An agent that continues another shares its conversation, which counts once.
        listings.get(folder)?.delete(id);
      }
      const storedBytes = store.transcripts.bytesOf(agentId);
      const conversationBytes = await sizeOfAll(paths);
      if (storedBytes > 0 || paths.length > 0)
        found.push({ work, agentId, taskId, storedBytes, paths, conversationBytes });
      await otherWork();
    }
  }
  return found;
}

export const sizeOfTranscripts = (transcripts: Transcript[]): number =>
  transcripts.reduce((sum, { storedBytes, conversationBytes }) => sum + storedBytes + conversationBytes, 0);

/** Deletes the transcripts of work that is marked for it, and returns the bytes that this freed. */
export async function dropTranscripts(
  deps: TranscriptNeeds,
  works: WorkRow[],
  kept: GcReport["kept"],
): Promise<number> {
  const { store } = deps;
  const transcripts = await findTranscripts(deps, works);
  // The log would otherwise count as freed.
  store.checkpoint();
  const before = store.bytes();
  let freed = 0;
  for (const { work, agentId, taskId, paths, conversationBytes } of transcripts) {
    store.transactions.run(() => {
      const events = store.transcripts.delete(agentId);
      if (events > 0) store.events.append(work, { kind: "agent.dropped", data: { events } }, { agentId, taskId });
    });
    try {
      for (const path of paths) await removeFolder(path);
      freed += conversationBytes;
    } catch (error) {
      kept.push({ path: paths.join(", "), why: messageOf(error) });
    }
    await otherWork();
  }

  try {
    if (transcripts.length > 0) store.vacuum();
  } catch (error) {
    kept.push({ path: store.file, why: `it could not be made smaller, and will reuse the space: ${messageOf(error)}` });
  }
  return freed + Math.max(0, before - store.bytes());
}
