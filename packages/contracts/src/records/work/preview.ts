import { z } from "zod";
import { Level } from "../status.ts";

export const Kind = z.enum(["run", "quest", "campaign"]);
export type Kind = z.infer<typeof Kind>;

/** What a launch found out about one repo. */
export const RepoSummary = z.object({
  name: z.string(),
  path: z.string(),
  base: z.string(),
  baseCommit: z.string(),
  setup: z.array(z.string()).default([]).describe("The commands that prepare a worktree for the checks."),
  checks: z.array(z.string()),
  proposed: z
    .array(z.enum(["setup", "checks"]))
    .default([])
    .describe("Which of the two an agent proposed, since none were named and discovery found none that work."),
  destination: z
    .string()
    .describe("Where the result goes, as a phrase: `a pull request on github.com/acme/app, into main`."),
});
export type RepoSummary = z.infer<typeof RepoSummary>;

/** The cost of running as many agents as may run at once: agents x attempt time-out x the model's rate. */
export const Estimate = z.object({
  agents: z.number(),
  attemptMinutes: z.number(),
  usdPerAgentMinute: z.number().nullable().describe("Null if the model's price is unknown, as are the next two."),
  costUsd: z.number().nullable(),
  capUsd: z
    .number()
    .nullable()
    .describe("What the token cap comes to at the same rate, or the dollar cap if that is less."),
  assumptions: z.array(z.string()),
});
export type Estimate = z.infer<typeof Estimate>;

const Schedule = z.object({
  startAt: z.string().nullable().default(null).describe("The time for which its start was set."),
  windDownAt: z.string().nullable().default(null).describe("From this time, no new work starts."),
  until: z.string().nullable().default(null).describe("Its deadline."),
});
export type Schedule = z.infer<typeof Schedule>;

/** A file that the user gave to the agents. */
export const Attachment = z.object({
  name: z.string(),
  bytes: z.number(),
  mayBeCommitted: z.boolean().describe("Whether the user's words ask for this very file to be committed."),
});
export type Attachment = z.infer<typeof Attachment>;

/** What a launch would do: the answer to a dry run, and part of every record. */
export const Preview = z.object({
  kind: Kind,
  title: z.string(),
  autonomyLevel: Level,
  repos: z.array(RepoSummary),
  attachments: z.array(Attachment).default([]).describe("The files that every agent is given."),
  mcpServers: z.array(z.string()).default([]).describe("The user's MCP servers that agents get, by name."),
  skills: z.array(z.string()).default([]).describe("The user's skills that agents get, by name."),
  sandboxed: z.boolean().describe("Whether its agents, checks and hooks run in the sandbox, and always have."),
  remote: z.boolean().default(false).describe("Whether workers carry out the run, or the runs under this work."),
  tokenCap: z.number(),
  costCap: z.number().nullable(),
  ...Schedule.shape,
  estimate: Estimate.nullable().describe("For a quest or a campaign that the user launched."),
  notices: z.array(z.string()).describe("Things that the user should know and that do not stop the work."),
});
export type Preview = z.infer<typeof Preview>;
