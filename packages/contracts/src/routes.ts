import { z } from "zod";
import { Brief } from "./brief.ts";
import { CampaignRecord } from "./campaign-records.ts";
import { CheckRecord, SignInInput, Source, SourceQuery } from "./dashboard.ts";
import { WorkEvent } from "./events.ts";
import { CampaignInput, ControlInput, DecideInput, QuestInput, RunInput } from "./inputs.ts";
import { EventQuery, ListQuery, PageQuery, TaskQuery, TraceQuery } from "./queries.ts";
import { Finding, QuestRecord } from "./quest-records.ts";
import { Agent, ChildSummary, Preview, RepoDiff, RunRecord, Task } from "./records.ts";
import { Control } from "./status.ts";
import { GcReport, Health, System } from "./system.ts";
import { WorkRecord } from "./work-record.ts";

export interface Route {
  method: "GET" | "POST";
  path: string;
  params: z.ZodType;
  /** The query of a GET, the JSON body of a POST. */
  input: z.ZodType;
  output: z.ZodType;
  status: 200 | 201;
}

/** An answer that is streamed as a file of JSON lines. */
export interface Download {
  fileName: string;
  chunks: AsyncIterable<string>;
}

const Nothing = z.object({});

const route =
  (method: Route["method"], status: Route["status"] = 200) =>
  <O extends z.ZodType, I extends z.ZodType = typeof Nothing, P extends z.ZodType = typeof Nothing>(
    path: string,
    shape: { params?: P; input?: I; output: O },
  ) => ({
    method,
    path,
    status,
    params: (shape.params ?? Nothing) as P,
    input: (shape.input ?? Nothing) as I,
    output: shape.output,
  });

const get = route("GET");
const post = route("POST");
const create = route("POST", 201);

const pageOf = <T extends z.ZodType>(item: T) => z.object({ items: z.array(item), nextCursor: z.string().nullable() });

/** `work` stands for every kind, and takes any unique prefix of an id. */
const Collection = z.object({ kind: z.enum(["runs", "quests", "campaigns", "work"]) });
const Id = z.object({ id: z.string() });
const Item = Collection.extend(Id.shape);
export type Item = z.infer<typeof Item>;

/** The one route table. The server mounts it in this order, and every client calls through it. */
export const routes = {
  health: get("/api/health", { output: Health }),
  system: get("/api/system", { output: System }),
  shutdown: post("/api/shutdown", { input: z.object({ force: z.boolean().optional() }), output: Nothing }),
  gc: post("/api/gc", { input: z.object({ dryRun: z.boolean().optional() }), output: GcReport }),
  signInLink: post("/api/sign-in-link", { input: SignInInput, output: z.object({ url: z.string() }) }),
  createRun: create("/api/runs", { input: RunInput, output: RunRecord }),
  previewRun: post("/api/runs/preview", { input: RunInput, output: Preview }),
  decide: post("/api/runs/:id/decide", { params: Id, input: DecideInput, output: RunRecord }),
  /** Hands out each notice once. With `id`, only those of that work and its descendants. */
  takeNotices: post("/api/notices/take", {
    input: z.object({ id: z.string().optional() }),
    output: pageOf(ChildSummary),
  }),
  createQuest: create("/api/quests", { input: QuestInput, output: QuestRecord }),
  previewQuest: post("/api/quests/preview", { input: QuestInput, output: Preview }),
  createCampaign: create("/api/campaigns", { input: CampaignInput, output: CampaignRecord }),
  previewCampaign: post("/api/campaigns/preview", { input: CampaignInput, output: Preview }),
  findings: get("/api/quests/:id/findings", { params: Id, input: PageQuery, output: pageOf(Finding) }),
  questReport: get("/api/quests/:id/report", { params: Id, output: z.object({ markdown: z.string() }) }),
  questRuns: get("/api/quests/:id/runs", { params: Id, input: ListQuery, output: pageOf(WorkRecord) }),
  campaignRuns: get("/api/campaigns/:id/runs", { params: Id, input: ListQuery, output: pageOf(WorkRecord) }),
  campaignQuests: get("/api/campaigns/:id/quests", { params: Id, input: ListQuery, output: pageOf(WorkRecord) }),
  tasks: get("/api/tasks", { input: TaskQuery, output: pageOf(Task) }),
  brief: get("/api/agents/:id/brief", { params: Id, output: Brief }),
  list: get("/api/:kind", { params: Collection, input: ListQuery, output: pageOf(WorkRecord) }),
  record: get("/api/:kind/:id", { params: Item, output: WorkRecord }),
  events: get("/api/:kind/:id/events", { params: Item, input: EventQuery, output: pageOf(WorkEvent) }),
  agents: get("/api/:kind/:id/agents", { params: Item, output: pageOf(Agent) }),
  diff: get("/api/:kind/:id/diff", { params: Item, output: pageOf(RepoDiff) }),
  checks: get("/api/:kind/:id/checks", { params: Item, input: PageQuery, output: pageOf(CheckRecord) }),
  source: get("/api/:kind/:id/source", { params: Item, input: SourceQuery, output: Source }),
  trace: get("/api/:kind/:id/trace", { params: Item, input: TraceQuery, output: z.custom<Download>() }),
  follow: post("/api/:kind/:id/follow", {
    params: Item,
    input: ControlInput.pick({ env: true }).extend({ off: z.boolean().optional() }),
    output: WorkRecord,
  }),
  control: post("/api/:kind/:id/:control", {
    params: Item.extend({ control: Control }),
    input: ControlInput,
    output: WorkRecord,
  }),
} satisfies Record<string, Route>;

export type Routes = typeof routes;

export const LIVE_PATH = "/api/live";
