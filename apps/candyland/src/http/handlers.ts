import { type Item, isEnded, type Kind, type ListQuery, Preview, type Routes, type System } from "@candyland/contracts";
import type { z } from "zod";
import type { Disk } from "../engine/disk.ts";
import type { Lifecycle } from "../engine/lifecycle.ts";
import type { Supervisor } from "../engine/supervisor.ts";
import type { UsageGate } from "../engine/usage-gate.ts";
import { Refusal } from "../faults.ts";
import type { Ports } from "../flows/context.ts";
import type { PrTracker } from "../flows/follow-up/tracker.ts";
import { collectGarbage } from "../flows/gc.ts";
import { questReport } from "../flows/quest/quest-report.ts";
import { takeChoice } from "../flows/run/checkpoint.ts";
import { diffOf } from "../flows/work-diff.ts";
import type { Launcher } from "../launch/launcher.ts";
import { lookUp } from "../store/look-up.ts";
import {
  agentRecord,
  briefRecord,
  campaignRecord,
  checkRecord,
  childSummary,
  findingRecord,
  questRecord,
  runRecord,
  taskRecord,
  workRecord,
} from "../store/records.ts";
import { lineOf } from "../store/work-rows.ts";
import { listOf } from "../text.ts";
import { traceOf } from "../trace/trace.ts";
import { sourceOf } from "./source.ts";

export type Handlers = {
  [Name in keyof Routes]: (
    input: z.output<Routes[Name]["input"]>,
    params: z.output<Routes[Name]["params"]>,
  ) => z.input<Routes[Name]["output"]> | Promise<z.input<Routes[Name]["output"]>>;
};

interface Services {
  ports: Ports;
  lifecycle: Lifecycle;
  supervisor: Supervisor;
  gate: UsageGate;
  disk: Disk;
  launcher: Launcher;
  tracker: PrTracker;
  version: string;
  system(): Promise<System>;
  shutDown(): void;
  signInLink(path: string): string;
  updateBeacon(): void;
}

const kinds: Record<Item["kind"], Kind | undefined> = {
  runs: "run",
  quests: "quest",
  campaigns: "campaign",
  work: undefined,
};

const whole = <T>(items: T[]) => ({ items, nextCursor: null });

/** What each route of the table does. */
export function createHandlers({
  ports,
  lifecycle,
  supervisor,
  gate,
  disk,
  launcher,
  tracker,
  version,
  system,
  shutDown,
  signInLink,
  updateBeacon,
}: Services): Handlers {
  const { store } = ports;
  const find = ({ kind, id }: Item) => lookUp(store, id, kinds[kind]);
  /** The gate is one for all work, so all that waits for it tries again together. */
  const retryNow = () => {
    gate.open();
    for (const { id, resumeAt } of store.work.active()) if (resumeAt !== null) lifecycle.move(id, "running");
  };
  const list = (kind: Kind | undefined, query: ListQuery) => {
    const { items, nextCursor } = store.listings.work(kind, query);
    return { items: items.map((row) => workRecord(store, row)), nextCursor };
  };
  return {
    health: () => ({ ok: true, name: "candyland", version, pid: process.pid }),
    system,
    signInLink: ({ path }) => ({ url: signInLink(path) }),
    gc: ({ dryRun = false }) => collectGarbage(ports, supervisor, dryRun),

    shutdown({ force }) {
      const active = store.work.active().map(({ id }) => id);
      if (active.length > 0 && !force) {
        throw new Refusal(409, "work-active", `Work is active: ${listOf(active)}. Stop or pause it, or use --force.`);
      }
      shutDown();
      return {};
    },

    createRun: async (input) => runRecord(store, launcher.create(await launcher.prepareRun(input))),
    previewRun: async (input) => Preview.parse((await launcher.prepareRun(input)).preview),

    decide(choice, { id }) {
      const run = lookUp(store, id, "run");
      takeChoice(ports, run, choice);
      return runRecord(store, store.work.get(run.id));
    },

    takeNotices({ id }) {
      const within = id === undefined ? undefined : lookUp(store, id).id;
      const due = store.work.withNoticeDue().filter((row) => !within || lineOf(row).includes(within));
      store.transactions.run(() => {
        for (const row of due) store.work.markNoticed(row.id);
      });
      updateBeacon();
      return whole(due.map((row) => childSummary(store, row)));
    },

    createQuest: async (input) => questRecord(store, launcher.create(await launcher.prepareQuest(input))),
    previewQuest: async (input) => Preview.parse((await launcher.prepareQuest(input)).preview),
    createCampaign: async (input) => campaignRecord(store, launcher.create(await launcher.prepareCampaign(input))),
    previewCampaign: async (input) => Preview.parse((await launcher.prepareCampaign(input)).preview),

    list: (query, { kind }) => list(kinds[kind], query),
    questRuns: (query, { id }) => list("run", { ...query, questId: lookUp(store, id, "quest").id }),
    campaignRuns: (query, { id }) => list("run", { ...query, campaignId: lookUp(store, id, "campaign").id }),
    campaignQuests: (query, { id }) => list("quest", { ...query, campaignId: lookUp(store, id, "campaign").id }),

    findings({ cursor, limit }, { id }) {
      const rows = store.ledger.after(lookUp(store, id, "quest").id, Number(cursor ?? 0), limit);
      return {
        items: rows.map(findingRecord),
        nextCursor: rows.length === limit ? String(rows.at(-1)?.position) : null,
      };
    },

    questReport(_, { id }) {
      const quest = questRecord(store, lookUp(store, id, "quest"));
      return { markdown: questReport(quest, store.ledger.after(quest.id, 0).map(findingRecord)) };
    },

    tasks(query) {
      const { items, nextCursor } = store.listings.tasks(query);
      return { items: items.map(taskRecord), nextCursor };
    },

    record: (_, item) => workRecord(store, find(item)),
    agents: (_, item) => whole(store.agents.ofWork(find(item).id).map(agentRecord)),
    diff: async (_, item) => whole(await diffOf(ports, find(item))),
    source: (query, item) => sourceOf(ports, find(item), query),

    trace({ payloads }, item) {
      const work = find(item);
      return { fileName: `${work.id}.jsonl`, chunks: traceOf(ports, work, payloads) };
    },

    brief(_, { id }) {
      const agent = store.agents.find(id);
      if (!agent) throw new Refusal(404, "not-found", `There is no agent with the id ${id.slice(0, 80)}.`);
      return briefRecord(store, agent);
    },

    checks({ cursor, limit }, item) {
      const items = store.evidence.checksAfter(find(item).id, Number(cursor ?? 0), limit).map(checkRecord);
      return { items, nextCursor: items.length === limit ? String(items.at(-1)?.id) : null };
    },

    events({ cursor, after, ...filter }, item) {
      const range = filter.order === "newest" ? { after, before: cursor } : { after: cursor ?? after };
      const items = store.events.read({ ...filter, ...range, work: find(item) });
      return { items, nextCursor: items.length === filter.limit ? String(items.at(-1)?.seq) : null };
    },

    follow({ env, off = false }, item) {
      const work = find(item);
      const followed = store.prs.open().filter((tracked) => lineOf({ ...tracked.work, payers: [] }).includes(work.id));
      if (!off && isEnded(work.status) && followed.length === 0)
        throw new Refusal(409, "wrong-status", `${work.id} has no open pull request to follow.`);
      store.transactions.run(() => {
        store.work.update(work.id, { follows: !off });
        for (const { pr, work } of off ? [] : followed) {
          store.prs.forgive(pr.url);
          if (env && isEnded(work.status)) launcher.renewEnvironment(work, env);
        }
      });
      tracker.hurry(followed.map(({ pr }) => pr.url));
      return workRecord(store, store.work.get(work.id));
    },

    control({ reason, env }, { control, ...item }) {
      const work = find(item);
      disk.makeRoom();
      const goesOn = control === "resume" || control === "begin";
      const blocked = [work, ...lifecycle.descendants(work.id)].filter(({ status }) => status === "blocked");
      if (goesOn && env) for (const row of blocked) launcher.renewEnvironment(row, env);
      if (control === "resume" && work.resumeAt !== null) retryNow();
      lifecycle.control(work.id, control, reason);
      return workRecord(store, store.work.get(work.id));
    },
  };
}
