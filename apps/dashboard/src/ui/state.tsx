import { isEnded, type Status, sentenceCase, type Tone } from "@candyland/contracts";
import {
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleMinus,
  CirclePause,
  CircleStop,
  CircleX,
  Clock,
  Contrast,
  Hand,
  LoaderCircle,
  type LucideIcon,
} from "lucide-react";

interface Appearance {
  tone: Tone;
  icon: LucideIcon;
}

/** The colour and icon for the states of work, tasks, agents, checks, findings and verdicts. */
const appearances: (Appearance & { states: string[] })[] = [
  { tone: "quiet", icon: CircleDashed, states: ["created", "pending", "new", "not reviewed"] },
  {
    tone: "quiet",
    icon: CircleMinus,
    states: ["skipped", "skip", "duplicate", "replaced", "deferred", "not-applicable", "not reached"],
  },
  { tone: "quiet", icon: CircleStop, states: ["stopped", "interrupted", "cut"] },
  { tone: "quiet", icon: CircleDot, states: ["note"] },
  { tone: "quiet", icon: CircleCheck, states: ["finished", "resolved", "resolved-blocker"] },
  { tone: "active", icon: LoaderCircle, states: ["running", "in-flight", "launched"] },
  { tone: "active", icon: Clock, states: ["waiting", "accepted"] },
  { tone: "good", icon: CircleCheck, states: ["done", "no-change", "reported", "delivered", "landed", "accept"] },
  { tone: "good", icon: CircleCheck, states: ["ok", "green", "passed", "satisfied", "met", "proved", "held", "cited"] },
  { tone: "warning", icon: CirclePause, states: ["paused"] },
  { tone: "warning", icon: Hand, states: ["needs-approval", "needs-decision", "escalated"] },
  { tone: "warning", icon: Contrast, states: ["partial", "partly met"] },
  {
    tone: "warning",
    icon: CircleAlert,
    states: ["warning", "unproved", "flaky", "red-on-base", "usage-limit", "outage"],
  },
  { tone: "bad", icon: CircleAlert, states: ["blocked", "block", "blocker", "found-blockers"] },
];

const failure: Appearance = { tone: "bad", icon: CircleX };

/** An agent can fail in many ways, so any state that is not listed above is shown as a failure. */
export const appearanceOf = (state: string): Appearance =>
  appearances.find(({ states }) => states.includes(state)) ?? failure;

/** The state of a part of some work. Nothing is still to come once that work has ended. */
export const shownState = (state: string, status: Status): string =>
  state === "pending" && isEnded(status) ? "not reached" : state;

export function StateIcon({ state }: { state: string }) {
  const { tone, icon: Icon } = appearanceOf(state);
  return <Icon size={15} className="state-icon" data-tone={tone} role="img" aria-label={sentenceCase(state)} />;
}

export function StateBadge({ state }: { state: string }) {
  const { tone, icon: Icon } = appearanceOf(state);
  return (
    <span className="badge" data-tone={tone}>
      <Icon size={13} />
      {sentenceCase(state)}
    </span>
  );
}
