import { z } from "zod";
import { Decision, Escalation } from "../../agents/run-reports.ts";
import { Agent, Credits, Usage } from "../agent.ts";
import { Branch, ProposedPr, PullRequest } from "../delivery.ts";
import { OfferSummary } from "../offer.ts";
import { Reason, Status } from "../status.ts";
import { Told } from "../told.ts";
import { Kind, Preview } from "./preview.ts";

/** The fields of every kind of work. */
export const WorkFields = Preview.extend({
  id: z.string(),
  status: Status,
  reason: Reason.nullable(),
  resumeAt: z.string().nullable(),
  questId: z.string().nullable(),
  campaignId: z.string().nullable(),
  issue: z.object({ url: z.string(), number: z.number() }).nullable().describe("The issue that was its input."),
  successor: z
    .object({ id: z.string(), kind: Kind })
    .nullable()
    .default(null)
    .describe("For work that has ended, the later work that goes on from it, such as its retry."),
  follows: z.boolean().describe("Whether its pull requests are followed."),
  told: z
    .array(Told)
    .describe("What the user has said since the launch, oldest first: to it, its parents, or a campaign's children."),
  summary: z.string().nullable(),
  prs: z.array(PullRequest),
  proposedPrs: z
    .array(ProposedPr)
    .describe("While it or a run of this quest waits for approval: what the pull requests will say."),
  offers: z.array(OfferSummary).describe("What waits for approval: the work itself, and work under it."),
  branches: z.array(Branch),
  usage: Usage,
  ...Credits.shape,
  activeAgents: z.array(Agent).describe("Its own agents that are running now."),
  createdAt: z.string(),
  updatedAt: z.string(),
  endedAt: z.string().nullable(),
  transcriptsDroppedAt: z.string().nullable().default(null).describe("When `gc` dropped its agents' transcripts."),
  refsDroppedAt: z.string().nullable().default(null).describe("When `gc` dropped its saved refs, and so its commits."),
});

export const ChildSummary = WorkFields.pick({
  id: true,
  kind: true,
  title: true,
  status: true,
  reason: true,
  prs: true,
}).extend({ worker: z.string().optional().describe("The worker that has a remote run, or had it last.") });
export type ChildSummary = z.infer<typeof ChildSummary>;

/** Work that has ended, needs a person, or has something to warn of. */
export const Notice = ChildSummary.extend({ warnings: z.array(z.string()) });
export type Notice = z.infer<typeof Notice>;

/** A question that came up from a child, and its answer once there is one. */
export const EscalationRecord = Escalation.extend({
  from: z.string(),
  answer: Decision.extend({ role: z.string() }).nullable(),
});
export type EscalationRecord = z.infer<typeof EscalationRecord>;
