import { z } from "zod";
import { Brief } from "../agents/brief.ts";
import { AgentWithResult } from "../records/agent.ts";
import { CheckRecord } from "../records/checks.ts";
import { RepoDiff } from "../records/delivery.ts";
import { WorkEvent } from "../records/events.ts";
import { Offer } from "../records/offer.ts";
import { Picture, ProofRecord } from "../records/proof.ts";
import { Control } from "../records/status.ts";
import { CampaignRecord } from "../records/work/campaign.ts";
import { Notice } from "../records/work/fields.ts";
import { Preview } from "../records/work/preview.ts";
import { Finding, QuestRecord } from "../records/work/quest.ts";
import { WorkRecord } from "../records/work/record.ts";
import { RunRecord, Task } from "../records/work/run.ts";
import { SignInInput, Source, SourceQuery } from "./dashboard.ts";
import {
  CampaignInput,
  ControlInput,
  DecideInput,
  InitInput,
  QuestInput,
  RunInput,
  TellInput,
  VerifyInput,
  VerifyPrInput,
} from "./inputs.ts";
import { EventQuery, ListQuery, PageQuery, TaskQuery, TraceQuery } from "./queries.ts";
import { Report, ReportQuery } from "./report.ts";
import { GcInput, GcReport, Health, System } from "./system.ts";
import { Attach, AttachInput, RetryInput } from "./takeover.ts";
import { Workers } from "./workers.ts";

export interface Route {
  method: "GET" | "POST";
  path: string;
  /** Its entry in the API reference. */
  summary: string;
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

export const Download = z.custom<Download>();

const Nothing = z.object({});

const route =
  (method: Route["method"], status: Route["status"] = 200) =>
  <O extends z.ZodType, I extends z.ZodType = typeof Nothing, P extends z.ZodType = typeof Nothing>(
    path: string,
    summary: string,
    shape: { params?: P; input?: I; output: O },
  ) => ({
    method,
    path,
    summary,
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
  health: get("/api/health", "Say that the sidecar is up. Needs no token, and starts no process.", { output: Health }),
  system: get("/api/system", "Diagnose the runtimes, git, gh, glab and their logins. Cached for a minute.", {
    output: System,
  }),
  shutdown: post("/api/shutdown", "Shut the sidecar down. Refused while work is active, unless forced.", {
    input: z.object({ force: z.boolean().optional() }),
    output: Nothing,
  }),
  gc: post("/api/gc", "Reclaim the disk space of ended work, and say what the home holds.", {
    input: GcInput,
    output: GcReport,
  }),
  workers: get("/api/workers", "List the workers, each with your runs on it.", { output: Workers }),
  signInLink: post("/api/sign-in-link", "Make a one-time link that signs a browser in to the dashboard.", {
    input: SignInInput,
    output: z.object({ url: z.string() }),
  }),
  createRun: create("/api/runs", "Create a run, which waits for `begin`.", { input: RunInput, output: RunRecord }),
  previewRun: post("/api/runs/preview", "Show what creating this run would do.", { input: RunInput, output: Preview }),
  verifyPr: create("/api/runs/verify", "Start a run that judges a pull request, and changes nothing.", {
    input: VerifyPrInput,
    output: RunRecord,
  }),
  init: create("/api/runs/init", "Start a run that finds a repo's set-up and checks, and changes nothing.", {
    input: InitInput,
    output: RunRecord,
  }),
  decide: post("/api/runs/:id/decide", "Decide about an attended run's failed task.", {
    params: Id,
    input: DecideInput,
    output: RunRecord,
  }),
  takeNotices: post(
    "/api/notices/take",
    "Return the pending notices and clear them; with `id`, only those under that work.",
    {
      input: z.object({ id: z.string().optional() }),
      output: pageOf(Notice),
    },
  ),
  createQuest: create("/api/quests", "Create a quest, which waits for `begin`.", {
    input: QuestInput,
    output: QuestRecord,
  }),
  previewQuest: post("/api/quests/preview", "Show what creating this quest would do.", {
    input: QuestInput,
    output: Preview,
  }),
  createCampaign: create("/api/campaigns", "Create a campaign, which waits for `begin`.", {
    input: CampaignInput,
    output: CampaignRecord,
  }),
  previewCampaign: post("/api/campaigns/preview", "Show what creating this campaign would do.", {
    input: CampaignInput,
    output: Preview,
  }),
  findings: get("/api/quests/:id/findings", "List a quest's findings, oldest first.", {
    params: Id,
    input: PageQuery,
    output: pageOf(Finding),
  }),
  questReport: get("/api/quests/:id/report", "Get a quest's report as Markdown.", {
    params: Id,
    output: z.object({ markdown: z.string() }),
  }),
  questRuns: get("/api/quests/:id/runs", "List a quest's runs.", {
    params: Id,
    input: ListQuery,
    output: pageOf(WorkRecord),
  }),
  campaignRuns: get("/api/campaigns/:id/runs", "List a campaign's runs, with those of its quests.", {
    params: Id,
    input: ListQuery,
    output: pageOf(WorkRecord),
  }),
  campaignQuests: get("/api/campaigns/:id/quests", "List a campaign's quests.", {
    params: Id,
    input: ListQuery,
    output: pageOf(WorkRecord),
  }),
  report: get("/api/report", "Say what was delivered, what needs a person, what failed, and what it all cost.", {
    input: ReportQuery,
    output: Report,
  }),
  tasks: get("/api/tasks", "List tasks, newest first.", { input: TaskQuery, output: pageOf(Task) }),
  brief: get("/api/agents/:id/brief", "Get the brief that an agent was given.", { params: Id, output: Brief }),
  list: get("/api/:kind", "List work, newest first.", {
    params: Collection,
    input: ListQuery,
    output: pageOf(WorkRecord).extend({
      total: z.number().optional().describe("With `order=attention`, how many there are on all pages."),
    }),
  }),
  record: get("/api/:kind/:id", "Get its record.", { params: Item, output: WorkRecord }),
  events: get("/api/:kind/:id/events", "List its events and those of its descendants.", {
    params: Item,
    input: EventQuery,
    output: pageOf(WorkEvent),
  }),
  agents: get("/api/:kind/:id/agents", "List its own agents.", { params: Item, output: pageOf(AgentWithResult) }),
  diff: get("/api/:kind/:id/diff", "Get its diff in each repo.", {
    params: Item,
    input: z.object({ binary: z.stringbool().default(true).describe("`false` leaves out the data of binary files.") }),
    output: pageOf(RepoDiff),
  }),
  offers: get(
    "/api/:kind/:id/offers",
    "List what approving it would deliver, with the checks and the review's notes.",
    {
      params: Item,
      output: pageOf(Offer),
    },
  ),
  checks: get("/api/:kind/:id/checks", "List its own check results, oldest first.", {
    params: Item,
    input: PageQuery,
    output: pageOf(CheckRecord),
  }),
  proofs: get("/api/:kind/:id/proofs", "List its own proof results with their whole output, oldest first.", {
    params: Item,
    input: PageQuery,
    output: pageOf(ProofRecord),
  }),
  picture: get("/api/:kind/:id/pictures/:picture", "Get a picture that one of its proofs wrote.", {
    params: Item.extend({ picture: z.string() }),
    output: Picture,
  }),
  source: get("/api/:kind/:id/source", "Get the lines around a citation.", {
    params: Item,
    input: SourceQuery,
    output: Source,
  }),
  trace: get("/api/:kind/:id/trace", "Stream its trace as JSON lines.", {
    params: Item,
    input: TraceQuery,
    output: Download,
  }),
  follow: post("/api/:kind/:id/follow", "Follow its pull requests, or with `off` stop doing so.", {
    params: Item,
    input: ControlInput.pick({ env: true }).extend({ off: z.boolean().optional() }),
    output: WorkRecord,
  }),
  verify: create("/api/:kind/:id/verify", "Start a run that runs its recorded proofs again, with no model.", {
    params: Item,
    input: VerifyInput,
    output: RunRecord,
  }),
  tell: post("/api/:kind/:id/tell", "Say something to its agents, and to those of its descendants.", {
    params: Item,
    input: TellInput,
    output: WorkRecord,
  }),
  retry: create("/api/:kind/:id/retry", "Go on with work that has ended, as new work, which is begun at once.", {
    params: Item,
    input: RetryInput,
    output: WorkRecord,
  }),
  checkout: post(
    "/api/:kind/:id/checkout",
    "Put it, as it stands, on local branches. The answer's `branches` and `notices` are those of this checkout.",
    { params: Item, output: WorkRecord },
  ),
  attach: post("/api/:kind/:id/attach", "Get the command that opens a copy of an agent's conversation.", {
    params: Item,
    input: AttachInput,
    output: Attach,
  }),
  control: post("/api/:kind/:id/:control", "Change its status, and that of its descendants.", {
    params: Item.extend({ control: Control }),
    input: ControlInput,
    output: WorkRecord,
  }),
} satisfies Record<string, Route>;

export type Routes = typeof routes;

export const LIVE_PATH = "/api/live";

/** The CLI names the process trees that it runs in, so that the sidecar knows a call by one of its own agents. */
export const PROCESS_TAGS_HEADER = "candyland-process-tags";
