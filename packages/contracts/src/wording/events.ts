import type { CheckResult } from "../records/checks.ts";
import type { WorkEvent } from "../records/events.ts";
import type { Proof, Verdict } from "../records/proof.ts";
import { isActive, type Status } from "../records/status.ts";
import type { GateResult } from "../records/work/campaign.ts";
import type { Disposition, Tick } from "../records/work/quest.ts";
import type { Review } from "../records/work/run.ts";
import { proofWord, verdictWord } from "./assessment.ts";
import { citationText } from "./citations.ts";
import { claimed, taskNote } from "./claims.ts";
import { spend } from "./cost.ts";
import { counted, tally } from "./quantities.ts";
import { fileAndLine, sentenceCase, shortCommit } from "./text.ts";
import { workerText } from "./workers.ts";

/** How good or bad something is. Each client picks its own colours for these. */
export type Tone = "quiet" | "active" | "good" | "warning" | "bad";

export const statusTones: Record<Status, Tone> = {
  created: "quiet",
  running: "active",
  waiting: "active",
  paused: "warning",
  "needs-approval": "warning",
  "needs-decision": "warning",
  blocked: "warning",
  done: "good",
  "no-change": "good",
  partial: "warning",
  failed: "bad",
  stopped: "bad",
};

export interface EventDescription {
  headline: string;
  /** Further text, such as a check's output, for a full log. */
  detail?: string;
  tone?: Tone;
  /** A `major` event is always shown as progress, a `minor` one only without a live checklist, and others only in the log. */
  importance?: "major" | "minor";
}

/** The id of the descendant of `workId` that the event belongs to, or null if it is that work's own event. */
export function childIdOf({ runId, questId, campaignId }: WorkEvent, workId: string): string | null {
  const owner = runId ?? questId ?? campaignId;
  return owner === workId ? null : owner;
}

/** Starts a headline with the ids of the work, task or agent that it came from: "[r-4k7 a-1] Phase Build". */
export function withOrigin(ids: (string | null)[], headline: string): string {
  const origin = ids.filter(Boolean).join(" ");
  return origin ? `[${origin}] ${headline}` : headline;
}

/** `ofChild` says that the event belongs to a descendant of the work being shown, which makes its start and end major. */
export function describeEvent({ kind, data, taskId, campaignId }: WorkEvent, ofChild = false): EventDescription {
  switch (kind) {
    case "work.created":
      return { headline: `Created: ${data.title}`, importance: ofChild ? "major" : undefined };
    case "work.status": {
      const headline = `Status ${data.to}${data.reason ? `: ${data.reason.message}` : ""}`;
      return { headline, tone: statusTones[data.to], importance: ofChild && !isActive(data.to) ? "major" : "minor" };
    }
    case "work.notice": {
      const [text, ...commands] = data.message.split("\n");
      return { headline: `Note: ${text}`, detail: commands.join("\n"), tone: "warning", importance: "major" };
    }
    case "work.told": {
      const [first, ...rest] = data.text.trim().split("\n");
      const headline = `${data.kind === "rework" ? "You sent it back" : "You said"}: ${first}`;
      return { headline, detail: rest.join("\n"), importance: "major" };
    }
    case "work.dropped":
      return { headline: `gc dropped the ${data.what.replace("-", " ")} of this work`, tone: "warning" };
    case "run.placed":
      return { headline: `Runs on the worker ${workerText(data.worker)}`, importance: "major" };
    case "run.phase":
      return { headline: `Phase ${data.phase}`, importance: "minor" };
    case "plan.made":
      return {
        headline: `Planned ${counted(data.taskIds.length, "task")}. ${claimed(data.summary)}`,
        importance: "major",
      };
    case "task.state":
      return { headline: `Task ${data.state}: ${data.title}`, detail: taskNote(data) ?? "", importance: "minor" };
    case "agent.started": {
      const attempt = data.attempt > 1 ? `, attempt ${data.attempt}` : "";
      const headline = `The ${data.role} ${data.resumed ? "continues" : "starts"} (${data.job}${attempt})`;
      if (!data.fallback) return { headline, importance: "minor" };
      return { headline: `${headline} on ${data.fallback}, the fallback for a usage limit`, importance: "major" };
    }
    case "agent.doctrine":
      return { headline: `Read ${data.name} (${data.hash.slice(0, 8)})` };
    case "agent.text":
      return { headline: data.text };
    case "agent.tool-call":
      return { headline: `> ${data.tool} ${data.input}` };
    case "agent.tool-result":
      return { headline: `< ${data.text.trimEnd()}`, tone: data.isError ? "bad" : "quiet" };
    case "agent.report-refused":
      return { headline: `Report refused: ${data.why}`, tone: "warning" };
    case "agent.ended": {
      const headline = `The ${data.role} ended (${data.job}): ${data.state}; ${spend(data.usage)}`;
      if (data.state === "reported") return { headline, detail: data.detail && claimed(data.detail) };
      return { headline, detail: data.detail, tone: "warning", importance: "major" };
    }
    case "agent.dropped":
      return { headline: `gc dropped this agent's transcript (${counted(data.events, "event")})`, tone: "warning" };
    case "message.sent":
      return { headline: `Message to ${data.to} (${data.type})`, detail: data.body };
    case "base.tried":
      return describeTrial(data);
    case "check.ended":
      return describeCheck(data, taskId);
    case "proof.ended":
      return describeProof(data);
    case "review.ended":
      return describeReview(data);
    case "decision.made": {
      const headline = `The ${data.role} decided (${data.action}): ${data.text}`;
      return { headline, detail: `Question: ${data.question}`, tone: "warning", importance: "major" };
    }
    case "decision.skipped": {
      const headline = `No lead was asked. ${data.why}`;
      return { headline, detail: `Question: ${data.question}`, tone: "warning", importance: "major" };
    }
    case "checkpoint.reached":
      return {
        headline: `Task needs a decision: ${data.title}`,
        detail: data.failure,
        tone: "warning",
        importance: "major",
      };
    case "checkpoint.decided":
      return { headline: `You chose to ${data.action}${data.goal ? `: ${data.goal}` : ""}`, importance: "major" };
    case "escalation.raised":
      return { headline: `Escalated (${data.kind}): ${data.question}`, tone: "warning", importance: "major" };
    case "quest.refined": {
      const { scope, strategy, safety, stopWhen, verify } = data;
      const terms = { Scope: scope, Strategy: strategy, Safety: safety, Until: stopWhen, Verify: verify.join("; ") };
      const detail = Object.entries(terms).flatMap(([name, text]) => (text ? [`${name}: ${text}`] : []));
      return { headline: `Charter: ${data.objective}`, detail: detail.join("\n"), importance: "major" };
    }
    case "tick.started":
      return { headline: `Tick ${data.number} starts`, importance: "minor" };
    case "tick.ended":
      return describeTick(data);
    case "finding.state":
      return describeFinding(data.disposition, data.title, data.why);
    case "campaign.stage":
      return { headline: `Stage ${data.stage}`, importance: "minor" };
    case "brief.written": {
      const headline = `Brief ${data.version} makes ${counted(data.commitments, "commitment")}: ${data.goal}`;
      return { headline, importance: "major" };
    }
    case "gate.ended":
      return describeGate(data);
    case "campaign.planned":
      return { headline: `Planned round ${data.round}: ${data.keys.join(", ") || "nothing"}`, importance: "major" };
    case "intent.reviewed":
      return describeVerdicts(data.verdicts);
    case "work.approved":
      return {
        headline: `Approved by ${data.by.user}, ${data.by.via === "token" ? "with the token" : "on the dashboard"}`,
        importance: "minor",
      };
    case "branch.delivered": {
      // A campaign's branch moves many times before anything is delivered.
      const what = campaignId ? `${data.name} is at ${shortCommit(data.commit)}` : `Delivered ${data.name}`;
      return { headline: `${what} in ${data.repo}`, tone: "good", importance: "minor" };
    }
    case "pr.changed":
      return {
        headline: `${data.url} is ${data.state}; checks: ${data.checks ?? "unknown"}; review: ${data.review ?? "unknown"}`,
        importance: "minor",
      };
    case "pr.opened":
      return { headline: `Opened ${data.url}`, tone: "good", importance: ofChild ? "major" : "minor" };
  }
}

function describeTrial(trial: Extract<WorkEvent, { kind: "base.tried" }>["data"]): EventDescription {
  const { repo, setup, checks, red, code } = trial;
  const detail = [...setup, ...checks].join("\n");
  const tried = `Tried the base of ${repo}`;
  if (code) return { headline: `${tried}: ${code}`, detail, tone: "bad", importance: "major" };
  if (checks.length === 0) return { headline: `${tried}: it has no checks`, detail };
  const headline = `${tried}: ${checks.length - red.length} of ${counted(checks.length, "check")} passed`;
  return { headline, detail, tone: red.length > 0 ? "warning" : "good", importance: "major" };
}

function describeCheck({ status, command, repo, output }: CheckResult, taskId: string | null): EventDescription {
  const headline = `Check ${status} on ${taskId ?? repo}: ${command}`;
  if (status === "green") return { headline, tone: "good", importance: "major" };
  return { headline, detail: output, tone: status === "red" ? "bad" : "warning", importance: "major" };
}

function describeProof(proof: Omit<Proof, "runs">): EventDescription {
  const { commitmentId, command, strength, explanation } = proof;
  const headline = `${sentenceCase(proofWord(proof))} ${commitmentId}: ${command}`;
  if (strength === "none") return { headline: `${headline}. ${explanation}`, tone: "bad", importance: "major" };
  return { headline, detail: explanation, tone: "good", importance: "major" };
}

function describeReview({ round, summary, findings }: Review): EventDescription {
  const blockers = findings.filter(({ severity }) => severity === "blocker");
  const verdict = blockers[0] ? `${counted(blockers.length, "blocker")}: ${blockers[0].issue}` : "no blockers";
  const listed = findings.map((finding) => `${finding.severity} ${fileAndLine(finding)}: ${finding.issue}`);
  return {
    headline: `Review round ${round} found ${verdict}`,
    detail: [claimed(summary), ...listed].join("\n"),
    tone: blockers.length > 0 ? "bad" : "good",
    importance: "major",
  };
}

function describeTick({ number, summary, decisions, runs, blockers, next, nextReason }: Tick): EventDescription {
  const detail = [
    ...decisions.map(({ key, decision, reason }) => `${decision} ${key}: ${reason}`),
    ...blockers.map((blocker) => `Blocker: ${blocker}`),
    `Next: ${[next, nextReason].filter(Boolean).join(", ")}`,
  ];
  return {
    headline: `Tick ${number} ended with ${counted(runs.length, "run")}${summary && `. ${claimed(summary)}`}`,
    detail: detail.join("\n"),
    tone: blockers.length > 0 ? "warning" : "quiet",
    importance: "major",
  };
}

function describeFinding(disposition: Disposition, title: string, why: string | null): EventDescription {
  const headline = `Finding ${disposition}: ${title}`;
  const explained = why ? `${headline} (${why})` : headline;
  if (disposition === "blocked") return { headline: explained, tone: "warning", importance: "major" };
  // For these two, `why` only repeats the reason for which the finding was accepted.
  return { headline: ["in-flight", "delivered"].includes(disposition) ? headline : explained, importance: "minor" };
}

function describeGate({ gate, passed, reasons }: GateResult): EventDescription {
  const why = reasons.join("\n");
  if (passed) return { headline: `The ${gate} gate passed`, detail: why, tone: "good", importance: "major" };
  return { headline: `The ${gate} gate failed: ${why}`, tone: "bad", importance: "major" };
}

function describeVerdicts(verdicts: Verdict[]): EventDescription {
  const unsatisfied = verdicts.filter(({ verdict }) => verdict !== "satisfied").map(({ commitmentId }) => commitmentId);
  const listed = verdicts.flatMap((verdict) => [
    `${verdictWord(verdict)} ${verdict.commitmentId}`,
    ...verdict.evidence.map((citation) => `  ${citationText(citation)}`),
  ]);
  const counts = tally(verdicts.map(verdictWord));
  return {
    headline: `Intent review: ${counts}${unsatisfied.length > 0 ? `; short on ${unsatisfied.join(", ")}` : ""}`,
    detail: listed.join("\n"),
    tone: unsatisfied.length > 0 ? "bad" : "good",
    importance: "major",
  };
}
