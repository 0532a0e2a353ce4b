import { type Item, type Kind, Preview, type Routes, type System } from "@candyland/contracts";
import type { z } from "zod";
import type { Lifecycle } from "../engine/lifecycle.ts";
import type { Supervisor } from "../engine/supervisor.ts";
import type { UsageGate } from "../engine/usage-gate.ts";
import { Refusal } from "../faults.ts";
import type { Ports } from "../flows/context.ts";
import { collectGarbage } from "../flows/gc.ts";
import { diffOf } from "../flows/work-diff.ts";
import type { Launcher } from "../launch/launcher.ts";
import { lookUp } from "../store/look-up.ts";
import { agentRecord, runRecord, taskRecord, workRecord } from "../store/records.ts";
import { listOf } from "../text.ts";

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
  launcher: Launcher;
  version: string;
  system(): Promise<System>;
  shutDown(): void;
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
  launcher,
  version,
  system,
  shutDown,
}: Services): Handlers {
  const { store } = ports;
  const find = ({ kind, id }: Item) => lookUp(store, id, kinds[kind]);
  return {
    health: () => ({ ok: true, name: "candyland", version, pid: process.pid }),
    system,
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

    list(query, { kind }) {
      const { items, nextCursor } = store.listings.work(kinds[kind], query);
      return { items: items.map((row) => workRecord(store, row)), nextCursor };
    },

    tasks(query) {
      const { items, nextCursor } = store.listings.tasks(query);
      return { items: items.map(taskRecord), nextCursor };
    },

    record: (_, item) => workRecord(store, find(item)),
    agents: (_, item) => whole(store.agents.ofWork(find(item).id).map(agentRecord)),
    diff: async (_, item) => whole(await diffOf(ports, find(item))),

    events({ cursor, after, ...filter }, item) {
      const items = store.events.read({ ...filter, after: cursor ?? after, work: find(item) });
      return { items, nextCursor: items.length === filter.limit ? String(items.at(-1)?.seq) : null };
    },

    control({ reason, env }, { control, ...item }) {
      const work = find(item);
      const goesOn = control === "resume" || control === "begin";
      if (goesOn && env && work.status === "blocked") launcher.renewEnvironment(work, env);
      if (control === "resume" && work.status === "waiting") gate.open();
      lifecycle.control(work.id, control, reason);
      return workRecord(store, store.work.get(work.id));
    },
  };
}
