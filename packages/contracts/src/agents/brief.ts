import { z } from "zod";
import { Told } from "../records/told.ts";

export const Role = z.enum([
  "tech-lead",
  "coder",
  "debugger",
  "reviewer",
  "quest-lead",
  "discoverer",
  "researcher",
  "intent-lead",
  "gatekeeper",
  "campaign-lead",
  "intent-reviewer",
]);
export type Role = z.infer<typeof Role>;

/** What every agent is told. Each job adds its own fields. */
export const Brief = z.looseObject({
  agentId: z.string(),
  role: z.string(),
  job: z.string(),
  attempt: z.number(),
  /** How many turns it may take. */
  turnLimit: z.number().optional(),
  runId: z.string().nullable(),
  questId: z.string().nullable(),
  campaignId: z.string().nullable(),
  intent: z.string(),
  instruction: z.string(),
  /** What the user has said since the launch, oldest first. It is left out if there is nothing. */
  told: z.array(Told).optional(),
  doctrine: z.array(z.string()),
  repos: z.array(
    z.object({
      name: z.string(),
      path: z.string(),
      /** The branch that the pull request goes into, and the one that it comes from. */
      base: z.string().optional(),
      branch: z.string().optional(),
      /** The pull request template and the guides for contributors and for agents, relative to `path`. */
      prTemplate: z.string().optional(),
      contributing: z.string().optional(),
      agentGuides: z.array(z.string()).optional(),
      /** The other repos of the work that this one depends on. `commit` is there if its unreleased code is used. */
      links: z.array(z.object({ repo: z.string(), commit: z.string().optional(), note: z.string() })).optional(),
    }),
  ),
  feedback: z.array(z.string()),
  attachments: z.array(z.object({ name: z.string(), path: z.string(), mayBeCommitted: z.boolean() })).optional(),
  skills: z.array(z.object({ name: z.string(), description: z.string(), path: z.string() })).optional(),
});
export type Brief = z.infer<typeof Brief>;
