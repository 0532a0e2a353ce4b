import { WorkerIdentity } from "@candyland/contracts";
import { z } from "zod";

/** These are the names in `workflow.ts`, which is bundled by itself. */
export const WORKFLOW = "remoteRun";
export const CLAIM_SIGNAL = "claim";

/** What a worker signals. `attempt` is that of its activity, so a later claim has a higher one. */
export const ClaimSignal = z.object({ attempt: z.int(), worker: WorkerIdentity });
export type ClaimSignal = z.infer<typeof ClaimSignal>;

/** Gives nothing for what is not such JSON, since anyone with access to the namespace may have written it. */
export function parseJson<T>(schema: z.ZodType<T>, json: string): T | undefined {
  try {
    return schema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}
