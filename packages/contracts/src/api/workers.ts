import { z } from "zod";
import { ChildSummary } from "../records/work/fields.ts";

export const WorkerSummary = z.object({
  name: z.string().describe("What it calls itself. Two workers may have the same name."),
  address: z.string().describe("The host and port at which the sidecar connects to it."),
  version: z.string(),
  hasSameVersion: z.boolean().describe("It gets this sidecar's runs only if this is true."),
  isListed: z.boolean().describe("False for one that has a run of yours, but that Temporal does not list now."),
  slots: z.number().describe("How many runs it takes at once, from all users together."),
  startedAt: z.string(),
  runs: z.array(ChildSummary.pick({ id: true, kind: true, title: true, status: true })).describe("Your runs on it."),
});
export type WorkerSummary = z.infer<typeof WorkerSummary>;

/** The answer of `GET /api/workers`. */
export const Workers = z.object({
  server: z.string().nullable().describe("The sidecar's `CANDYLAND_TEMPORAL`, or null if it has none."),
  problem: z.string().nullable().describe("Why that server cannot be asked who is there."),
  version: z.string().describe("The version that a worker must have."),
  workers: z.array(WorkerSummary).describe("By name."),
});
export type Workers = z.infer<typeof Workers>;
