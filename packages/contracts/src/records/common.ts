import { z } from "zod";

import { Decision, Escalation } from "../agents/run-reports.ts";
import { Attachment } from "./attachments.ts";
import { Level, Reason, Status } from "./status.ts";
import { Told } from "./told.ts";

export const Kind = z.enum(["run", "quest", "campaign"]);
export type Kind = z.infer<typeof Kind>;

/** `tokens` is input, output and cache writes. */
export const Usage = z.object({
  tokens: z.number(),
  cacheReadTokens: z.number(),
  costUsd: z.number().describe("The cost of the tokens whose price is known."),
  unpricedTokens: z
    .number()
    .default(0)
    .describe("The part of `tokens` whose price is unknown, and so is not in `costUsd`."),
});
export type Usage = z.infer<typeof Usage>;

export const PullRequest = z.object({
  repo: z.string(),
  url: z.string(),
  number: z.number(),
  draft: z.boolean(),
  state: z.enum(["open", "merged", "closed"]),
  checks: z
    .enum(["passing", "failing", "pending", "none"])
    .nullish()
    .describe("Null until they have been read, and whenever they cannot be."),
  review: z
    .enum(["approved", "changes-requested", "none"])
    .nullish()
    .describe("Null until it has been read, and whenever it cannot be."),
  followStopped: z.string().nullish().describe("Why it is no longer followed, though it is open."),
});
export type PullRequest = z.infer<typeof PullRequest>;

/** The text of a pull request that waits for approval. */
export const ProposedPr = z.object({
  workId: z.string().describe("The work that waits for approval."),
  repo: z.string(),
  title: z.string(),
  description: z.string().describe("The first part of `body`, which an agent wrote."),
  body: z.string(),
});
export type ProposedPr = z.infer<typeof ProposedPr>;

/** Work that waits for approval, as it is offered now. */
export const OfferSummary = z.object({
  id: z.string().describe("Changes whenever the work is offered anew."),
  workId: z.string(),
  title: z.string(),
});
export type OfferSummary = z.infer<typeof OfferSummary>;

export const Branch = z.object({ repo: z.string(), name: z.string(), commit: z.string() });
export type Branch = z.infer<typeof Branch>;

/** Who approved: the account that the request came from, and the credential that it carried. */
export const Approver = z.object({ user: z.string(), via: z.enum(["token", "dashboard"]) });
export type Approver = z.infer<typeof Approver>;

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

export const RuntimeAndModel = z.object({
  runtime: z.string().describe("Its name in settings, such as `claude` or `codex`."),
  model: z.string().nullable().describe("Null if none was chosen and the runtime has not named one."),
});
export type RuntimeAndModel = z.infer<typeof RuntimeAndModel>;

/** Both cover the work's descendants. */
export const Credits = z.object({
  builtBy: z
    .array(RuntimeAndModel)
    .default([])
    .describe("Who has edited code for it, or for the work that it retries."),
  reviewedBy: z.array(RuntimeAndModel).default([]).describe("Who has finished a review of it."),
});
export type Credits = z.infer<typeof Credits>;

export const Agent = z.object({
  id: z.string(),
  role: z.string(),
  job: z.string(),
  taskId: z.string().nullable(),
  attempt: z.number(),
  state: z
    .string()
    .describe("`running`, `interrupted`, or how it ended: `reported`, `escalated`, or the kind of failure."),
  runtime: RuntimeAndModel.shape.runtime.default("claude"),
  model: RuntimeAndModel.shape.model,
  earlierRuntimes: z.array(RuntimeAndModel).default([]).describe("Where it worked before it moved to a fallback."),
  worker: z.string().nullable().default(null).describe("The worker that it runs on, and that has its worktree."),
  worktree: z.string(),
  doctrine: z.array(z.object({ name: z.string(), hash: z.string() })),
  usage: Usage,
  startedAt: z.string(),
  endedAt: z.string().nullable(),
});
export type Agent = z.infer<typeof Agent>;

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

export const CheckResult = z.object({
  repo: z.string(),
  command: z.string(),
  commit: z.string(),
  status: z
    .enum(["green", "flaky", "red", "red-on-base"])
    .describe("`flaky` failed once and then passed. `red-on-base` fails without this work too."),
  output: z.string(),
  baseOutput: z.string().optional(),
});
export type CheckResult = z.infer<typeof CheckResult>;

export const CheckRecord = CheckResult.extend({
  id: z.number(),
  taskId: z.string().nullable(),
  onBase: z.boolean().describe("Whether it was run on the base, to compare a failure with."),
});
export type CheckRecord = z.infer<typeof CheckRecord>;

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

export const RepoDiff = z.object({
  workId: z.string().describe("The work itself, or a run of it that waits for approval."),
  repo: z.string(),
  taskId: z.string().nullable().describe("Before integration there is one diff for each task."),
  base: z.string(),
  commit: z.string(),
  patch: z.string(),
  truncated: z.boolean(),
  proposedPr: ProposedPr.optional().describe("If this waits for approval: what its pull request will say."),
});
export type RepoDiff = z.infer<typeof RepoDiff>;
