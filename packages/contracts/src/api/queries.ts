import { z } from "zod";
import { limits } from "../limits.ts";
import { Status } from "../records/status.ts";

const NOT_A_CURSOR = "is not a cursor from this API";

const pageSize = z.coerce.number().int().min(1).max(limits.pageSize);
const Moment = z.union([z.iso.datetime({ offset: true }), z.iso.date()], { error: "must be an ISO date or time" });

export const ListQuery = z.object({
  parent: z.literal("none").optional().describe("Only work that has no parent."),
  mode: z
    .enum(["attended", "solo", "follow-up"])
    .optional()
    .describe("Only attended runs, runs of a single agent, or runs on a pull request."),
  campaignId: z.string().optional().describe("Only work under this campaign, by its full id."),
  questId: z.string().optional().describe("Only work under this quest, by its full id."),
  repo: z.string().optional().describe("A repo's name or path."),
  repoContains: z.string().optional().describe("Text in a repo's name, ignoring ASCII case, or a repo's path."),
  status: z
    .string()
    .refine((list) => list.split(",").every((one) => Status.safeParse(one).success), {
      error: `must be one of ${Status.options.join(", ")}`,
    })
    .optional()
    .describe("One status, or several with commas between them."),
  prState: z
    .enum(["open", "draft", "merged", "closed", "none"])
    .optional()
    .describe("Only work with a pull request in this state."),
  from: Moment.optional().describe("Created at or after this ISO time, or this day in UTC."),
  to: Moment.optional().describe("Created up to this ISO time, or the end of this day in UTC."),
  q: z
    .string()
    .max(1000)
    .optional()
    .describe(
      "Words that are each in the id, title or intent, ignoring ASCII case. `api#1` or `#1` finds a pull request.",
    ),
  order: z
    .enum(["newest", "attention"])
    .optional()
    .describe(
      "`attention` gives what needs a person or has a child that does, then what is under way, then what has ended, each with the last changed first.",
    ),
  limit: pageSize.default(50),
  cursor: z.string().regex(/^\d+$/, NOT_A_CURSOR).optional(),
});
export type ListQuery = z.infer<typeof ListQuery>;

export const TaskQuery = ListQuery.extend({
  status: z.string().optional().describe("One state of tasks, or several with commas between them."),
  q: ListQuery.shape.q.describe("Words that are each in the title or instruction, ignoring ASCII case."),
  runStatus: ListQuery.shape.status.describe("One status of their run, or several with commas between them."),
  runId: z.string().optional().describe("Only the tasks of this run, by its full id."),
});
export type TaskQuery = z.infer<typeof TaskQuery>;

/** A page of a list that only grows, oldest first. */
export const PageQuery = z.object({
  cursor: z.string().regex(/^\d+$/, NOT_A_CURSOR).optional(),
  limit: pageSize.default(limits.pageSize),
});

export const EventQuery = z.object({
  after: z.coerce.number().int().min(0).default(0).describe("Only events with a higher `seq`."),
  cursor: z.coerce.number().int().min(0).optional(),
  agentId: z.string().optional().describe("Only those of this agent."),
  taskId: z.string().optional().describe("Only those of this task."),
  output: z
    .stringbool()
    .default(true)
    .describe("`false` leaves out what agents print: their text, tool calls and tool results."),
  order: z.enum(["oldest", "newest"]).default("oldest").describe("`newest` reads the log from its end, backwards."),
  limit: pageSize.default(limits.pageSize),
});
export type EventQuery = z.infer<typeof EventQuery>;

export const TraceQuery = z.object({
  payloads: z.stringbool().default(true).describe("`false` leaves out code and free text."),
});

/** The query of `/api/live`. */
export const LiveQuery = z.object({
  after: z.coerce
    .number()
    .int()
    .min(0)
    .optional()
    .describe("Start after this `seq`. Without it, only new events are sent."),
  work: z.string().optional().describe("Only the events of this work and its descendants."),
  output: EventQuery.shape.output,
});
