import type { Estimate, Level } from "@candyland/contracts";
import type { AgentRuntime } from "../../agents/runtime.ts";
import { runtimeOfRole } from "../../config/settings/runtime-choice.ts";
import type { Settings } from "../../config/settings/settings.ts";

const OUTPUT_SHARE = 0.15;
const ONLY_THE_CAP_BOUNDS =
  "These agents all work at once, until their time-out. More may follow them; only the cap bounds the work.";
const FOR_ONE_WORKER = "This is for one worker. Each further one adds as many agents, and the cap is for all together.";

const cents = (usd: number) => Math.round(usd * 100) / 100;

/** What the most agents that may work at once would cost if each ran until its time-out, and what the cap comes to. */
export function estimate(
  runtime: AgentRuntime,
  settings: Settings,
  { level, remote }: { level: Level; remote: boolean },
  caps: { tokenCap: number; costCap: number | null },
): Estimate {
  const agents = level === "L1" ? 1 : settings.concurrency;
  const bounds = remote && level !== "L1" ? [ONLY_THE_CAP_BOUNDS, FOR_ONE_WORKER] : [ONLY_THE_CAP_BOUNDS];
  const { model } = runtimeOfRole("coder", settings);
  const rate = runtime.rateOf(model, settings.rates);
  const modelName = model ?? `The default model of ${runtime.name}`;
  const attemptMinutes = settings.agentTimeoutMs / 60_000;
  if (!rate) {
    const assumptions = [...bounds, `${modelName} has no known price. \`rates\` in config.json can give one.`];
    return { agents, attemptMinutes, usdPerAgentMinute: null, costUsd: null, capUsd: null, assumptions };
  }
  const { input, output } = rate;
  const usdPerToken = (input * (1 - OUTPUT_SHARE) + output * OUTPUT_SHARE) / 1e6;
  const usdPerAgentMinute = usdPerToken * settings.tokensPerMinute;
  return {
    agents,
    attemptMinutes,
    usdPerAgentMinute,
    costUsd: cents(agents * attemptMinutes * usdPerAgentMinute),
    capUsd: cents(Math.min(caps.tokenCap * usdPerToken, caps.costCap ?? Number.POSITIVE_INFINITY)),
    assumptions: [
      ...bounds,
      `An agent uses ${settings.tokensPerMinute.toLocaleString("en-US")} tokens a minute, ${OUTPUT_SHARE * 100}% of them output. This is a guess, and leaves out cache reads.`,
      `${modelName} costs $${input} for a million input tokens and $${output} for a million output tokens.`,
    ],
  };
}
