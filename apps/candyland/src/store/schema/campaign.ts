import type {
  Assessment,
  CampaignPlan,
  ChildState,
  Domain,
  GateResult,
  IntentBrief,
  PlannedChild,
  ReviewArea,
  Stage,
  Verdict,
} from "@candyland/contracts";
import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Heads } from "../../config/settings/spec.ts";
import { flag, json, serial } from "./columns.ts";
import { workId } from "./work.ts";

export const campaigns = sqliteTable("campaigns", {
  workId: workId().primaryKey(),
  stage: text().$type<Stage>().notNull().default("Understand"),
  /** Null until the campaign has been understood. */
  research: json<{ repo: string; summary: string }[]>(),
  domains: json<Domain[]>().notNull().default([]),
  routing: json<ReviewArea[]>().notNull().default([]),
});

/** Every version of the brief and every plan, with what its gate said. */
export const drafts = sqliteTable(
  "drafts",
  {
    position: serial(),
    workId: workId(),
    gate: text().$type<GateResult["gate"]>().notNull(),
    version: integer().notNull(),
    content: json<IntentBrief | CampaignPlan>().notNull(),
    passed: flag(),
    reasons: json<string[]>().notNull(),
  },
  (table) => [index("drafts_by_work").on(table.workId)],
);

/** What a campaign's plans ask for, and the work that was launched for each. */
export const children = sqliteTable(
  "children",
  {
    id: serial(),
    workId: workId(),
    round: integer().notNull(),
    planned: json<PlannedChild>().notNull(),
    state: text().$type<ChildState>().notNull().default("pending"),
    childId: text(),
  },
  (table) => [index("children_by_work").on(table.workId)],
);

export const intentReviews = sqliteTable(
  "intent_reviews",
  {
    id: serial(),
    workId: workId(),
    briefVersion: integer().notNull(),
    heads: json<Heads>().notNull(),
    verdicts: json<Verdict[]>().notNull(),
    /** Null for a review that 0.1.0 stored. */
    assessment: json<Assessment>(),
    /** How many of the user's later messages the reviewer was shown. */
    heard: integer().notNull().default(0),
    /** Whether the repo's settings have changed since, so that the work must be judged again. */
    isOutdated: flag().default(false),
  },
  (table) => [index("intent_reviews_by_work").on(table.workId)],
);
