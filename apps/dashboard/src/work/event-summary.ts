import { childIdOf, describeEvent, isOutput, type Tone, type WorkEvent, withOrigin } from "@candyland/contracts";
import { appearanceOf } from "../ui/state.tsx";

interface EventSummary {
  text: string;
  tone: Tone;
}

/** The detail of these events is short and says what their headline does not, so it follows it. */
const kindsWithDetail: WorkEvent["kind"][] = ["work.notice", "agent.ended", "message.sent", "proof.ended"];

/**
 * An event as one row of a list, or undefined for what an agent reads and prints.
 * Given the id of the page's work, the row of a descendant's event names that descendant.
 */
export function summaryOf(event: WorkEvent, workId?: string): EventSummary | undefined {
  if (isOutput(event) || event.kind === "agent.doctrine") return undefined;
  // The work's own event says it for all its agents.
  if (event.kind === "agent.dropped" && workId) return undefined;
  const { headline, detail, tone = "quiet" } = describeEvent(event);
  const text = detail && kindsWithDetail.includes(event.kind) ? `${headline}\n${detail}` : headline;
  const state = newStateIn(event);
  return {
    text: withOrigin(workId ? [childIdOf(event, workId)] : [], text),
    tone: state ? appearanceOf(state).tone : tone,
  };
}

/** An event that reports a new state takes the colour of that state's badge. An agent's report is only a claim, so it has none. */
function newStateIn({ kind, data }: WorkEvent): string | undefined {
  if (kind === "work.status") return data.to;
  if (kind === "task.state") return data.state;
  if (kind === "agent.ended") return data.state === "reported" ? undefined : data.state;
  return kind === "finding.state" ? data.disposition : undefined;
}
