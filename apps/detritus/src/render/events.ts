import type { CheckResult, Review, WorkEvent } from "@candyland/contracts";
import type { Line, Tone } from "./layout.ts";
import { clock, counted, spend } from "./quantities.ts";
import { statusTones } from "./status.ts";
import { oneLine } from "./text.ts";

interface Description {
  headline: string;
  /** Shown only in the log. */
  detail?: string;
  tone?: Tone;
  /** `highlight` stays on a terminal, above the checklist. `step` is added in a pipe. The rest is only in the log. */
  weight?: "highlight" | "step";
}

/** An event in full, for `logs`. */
export function logLine(event: WorkEvent): Line {
  const { headline, detail, tone = "quiet" } = describe(event);
  const source = [event.taskId, event.agentId].filter(Boolean).join(" ");
  const text = [source ? `[${source}] ${headline}` : headline, detail?.trimEnd()].filter(Boolean).join("\n");
  return { lead: `${clock(event.at)} `, text, tone, whole: true };
}

/** One short line for each event that tells how the work is getting on. */
export const progressLines = (events: WorkEvent[], only?: "highlight"): Line[] =>
  events.flatMap((event) => {
    const { headline, tone = "quiet", weight } = describe(event);
    if (!weight || (only && weight !== only)) return [];
    return [{ lead: `${clock(event.at)} `, text: oneLine(headline, 300), tone }];
  });

function describe({ kind, data, taskId }: WorkEvent): Description {
  switch (kind) {
    case "work.created":
      return { headline: `Created: ${data.title}` };
    case "work.status": {
      const headline = `Status ${data.to}${data.reason ? `: ${data.reason.message}` : ""}`;
      return { headline, tone: statusTones[data.to], weight: "step" };
    }
    case "work.notice":
      return { headline: `Note: ${data.message}`, tone: "warning", weight: "highlight" };
    case "run.phase":
      return { headline: `Phase ${data.phase}`, weight: "step" };
    case "plan.made":
      return { headline: `Planned ${counted(data.taskIds.length, "task")}: ${data.summary}`, weight: "highlight" };
    case "task.state":
      return { headline: `Task ${data.state}: ${data.title}`, detail: data.note ?? "", weight: "step" };
    case "agent.started": {
      const attempt = data.attempt > 1 ? `, attempt ${data.attempt}` : "";
      const headline = `The ${data.role} ${data.resumed ? "continues" : "starts"} (${data.job}${attempt})`;
      return { headline, weight: "step" };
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
      const fine = data.state === "reported";
      return { headline, detail: data.detail, ...(fine ? {} : { tone: "warning", weight: "highlight" }) };
    }
    case "message.sent":
      return { headline: `Message to ${data.to} (${data.type})`, detail: data.body };
    case "check.ended":
      return describeCheck(data, taskId);
    case "review.ended":
      return describeReview(data);
    case "decision.made": {
      const headline = `The ${data.role} decided (${data.action}): ${data.text}`;
      return { headline, detail: `Question: ${data.question}`, tone: "warning", weight: "highlight" };
    }
    case "branch.delivered":
      return { headline: `Delivered ${data.name} in ${data.repo}`, tone: "good", weight: "step" };
    case "pr.opened":
      return { headline: `Opened ${data.url}`, tone: "good", weight: "step" };
  }
}

function describeCheck({ status, command, repo, output }: CheckResult, taskId: string | null): Description {
  const headline = `Check ${status} on ${taskId ?? repo}: ${command}`;
  if (status === "green") return { headline, tone: "good", weight: "highlight" };
  return { headline, detail: output, tone: status === "red" ? "bad" : "warning", weight: "highlight" };
}

function describeReview({ round, summary, findings }: Review): Description {
  const blockers = findings.filter(({ severity }) => severity === "blocker");
  const verdict = blockers[0] ? `${counted(blockers.length, "blocker")}: ${blockers[0].issue}` : "no blockers";
  const listed = findings.map(
    ({ severity, file, line, issue }) => `${severity} ${file}${line ? `:${line}` : ""}: ${issue}`,
  );
  return {
    headline: `Review round ${round} found ${verdict}`,
    detail: [summary, ...listed].join("\n"),
    tone: blockers.length > 0 ? "bad" : "good",
    weight: "highlight",
  };
}
