import { z } from "zod";
import { limits } from "./limits.ts";
import { Status } from "./status.ts";

const NOT_A_CURSOR = "is not a cursor from this API";

const pageSize = z.coerce.number().int().min(1).max(limits.pageSize);
const Moment = z.union([z.iso.datetime({ offset: true }), z.iso.date()], { error: "must be an ISO date or time" });

export const ListQuery = z.object({
  parent: z.literal("none").optional(),
  /** Only attended runs, runs of a single agent, or runs on a pull request. */
  mode: z.enum(["attended", "solo", "follow-up"]).optional(),
  campaignId: z.string().optional(),
  questId: z.string().optional(),
  /** A repo's name or path. */
  repo: z.string().optional(),
  /** One status, or several with commas between them. */
  status: z
    .string()
    .refine((list) => list.split(",").every((one) => Status.safeParse(one).success), {
      error: `must be one of ${Status.options.join(", ")}`,
    })
    .optional(),
  prState: z.enum(["open", "draft", "merged", "closed", "none"]).optional(),
  from: Moment.optional(),
  to: Moment.optional(),
  q: z.string().max(1000).optional(),
  /** `attention` puts what needs a person first, and is otherwise newest first too. */
  order: z.enum(["newest", "attention"]).optional(),
  limit: pageSize.default(50),
  cursor: z
    .string()
    .regex(/^(held-)?\d+$/, NOT_A_CURSOR)
    .optional(),
});
export type ListQuery = z.infer<typeof ListQuery>;

/** The same filters, where `status` may also name the states of tasks. */
export const TaskQuery = ListQuery.extend({ status: z.string().optional(), runId: z.string().optional() });
export type TaskQuery = z.infer<typeof TaskQuery>;

/** A page of a list that only grows, oldest first. */
export const PageQuery = z.object({
  cursor: z.string().regex(/^\d+$/, NOT_A_CURSOR).optional(),
  limit: pageSize.default(limits.pageSize),
});

export const EventQuery = z.object({
  after: z.coerce.number().int().min(0).default(0),
  cursor: z.coerce.number().int().min(0).optional(),
  agentId: z.string().optional(),
  taskId: z.string().optional(),
  /** `false` leaves out what agents print: their text, tool calls and tool results. */
  output: z.stringbool().default(true),
  order: z.enum(["oldest", "newest"]).default("oldest").describe("`newest` reads the log from its end, backwards."),
  limit: pageSize.default(limits.pageSize),
});
export type EventQuery = z.infer<typeof EventQuery>;

export const TraceQuery = z.object({ payloads: z.stringbool().default(true) });

/** The query of `/api/live`. Without `after`, only new events are sent; without `work`, those of all work. */
export const LiveQuery = z.object({
  after: z.coerce.number().int().min(0).optional(),
  work: z.string().optional(),
  output: z.stringbool().default(true),
});
