import {
  assessmentHeadline,
  assessmentTone,
  isEnded,
  pagePath,
  type Report,
  type ReportItem,
  type ReportQuery,
  type ReportSection,
  whyNoRetry,
} from "@candyland/contracts";
import { addUsage, noUsage } from "../../agents/usage.ts";
import { badInput } from "../../errors.ts";
import type { Store } from "../../store/store.ts";
import type { WorkRow } from "../../store/tables/work.ts";
import { assessmentOf } from "../../store/views/assessment.ts";
import { successorOf } from "../../store/views/continued-work.ts";
import { branchesOf, usageOf, workRecord } from "../../store/views/records.ts";
import { describeTime, nowIn, parseTime, toStoredTime } from "../times.ts";

const SPEND_INTERVALS = 24;

/** What has happened since a given time, and what is open now. */
export function report(store: Store, query: ReportQuery): Report {
  const now = nowIn(query.timeZone);
  const start = parseTime("--since", query.since, { now, direction: "past" });
  if (start >= now) throw badInput(`--since ${query.since} is not in the past: it is now ${describeTime(now)}.`);

  const since = toStoredTime(start);
  const at = toStoredTime(now);
  const section = (name: ReportSection) => {
    const { total, rows } = store.reports.section(name, since);
    return { total, items: rows.map((row) => itemOf(store, row)) };
  };
  return {
    since,
    at,
    needsYou: section("needsYou"),
    delivered: section("delivered"),
    failed: section("failed"),
    otherEndings: section("otherEndings"),
    underWay: section("underWay"),
    ...spendBetween(store, since, at),
  };
}

function spendBetween(store: Store, since: string, at: string): Pick<Report, "usage" | "spend"> {
  const sums = store.reports.spend(since, at, SPEND_INTERVALS);
  const total = (parts: typeof sums) => usageOf(parts.reduce(addUsage, noUsage));
  const length = (Date.parse(at) - Date.parse(since)) / SPEND_INTERVALS;
  const startOf = (interval: number) => new Date(Math.round(Date.parse(since) + interval * length)).toISOString();
  const spend = Array.from({ length: SPEND_INTERVALS }, (_, n) => ({
    from: startOf(n),
    to: startOf(n + 1),
    ...total(sums.filter(({ interval }) => interval === n)),
  }));
  return { usage: total(sums), spend };
}

function itemOf(store: Store, row: WorkRow): ReportItem {
  const { id, kind, title, status, reason, resumeAt, until, questId, campaignId, updatedAt, endedAt } = row;
  const assessment = assessmentOf(store, row);
  const headline = assessmentHeadline(assessment);
  const repos = store.repos.ofWork(id);
  const retry = isEnded(status) && successorOf(store, row);
  return {
    ...{ id, kind, title, status, reason, resumeAt, until, questId, campaignId, updatedAt, endedAt },
    repos: repos.map(({ name }) => name),
    worker: row.worker,
    prs: store.prs.ofWork(id),
    branches: branchesOf(repos),
    usage: usageOf(row),
    proof: headline ? { headline, tone: assessmentTone(assessment) } : null,
    commands: retry
      ? [`detritus status ${retry.id}`]
      : commandsFor(store, row).map((command) => `detritus ${command} ${id}`),
    page: pagePath(row),
  };
}

/** A parent deals with the failures of its children, so only top-level work is worth a retry. */
function commandsFor(store: Store, row: WorkRow): string[] {
  const { status, parentId } = row;
  switch (status) {
    case "needs-approval":
      return ["diff", "approve", "reject"];
    case "needs-decision":
      return ["watch"];
    case "paused":
    case "blocked":
      return ["resume"];
    case "failed":
    case "partial":
      return parentId || whyNoRetry(workRecord(store, row)) ? ["status"] : ["status", "retry"];
    default:
      return [];
  }
}
