import type { Estimate } from "@candyland/contracts";
import type { AgentRuntime } from "../../agents/runtime.ts";
import { runtimeOfRole } from "../../config/settings/runtime-choice.ts";
import type { Settings } from "../../config/settings/settings.ts";

const OUTPUT_SHARE = 0.15;
const ONLY_THE_CAP_BOUNDS =
  "These agents all work at once, until their time-out. More may follow them; only the cap bounds the work.";

const cents = (usd: number) => Math.round(usd * 100) / 100;

/** What the most agents that may work at once would cost if each ran until its time-out, and what the cap comes to. */
export function estimate(
  runtime: AgentRuntime,
  settings: Settings,
  agents: number,
  caps: { tokenCap: number; costCap: number | null },
): Estimate {
  const { model } = runtimeOfRole("coder", settings);
  const rate = runtime.rateOf(model, settings.rates);
  const modelName = model ?? `The default model of ${runtime.name}`;
  const attemptMinutes = settings.agentTimeoutMs / 60_000;
  if (!rate) {
    const assumptions = [
      ONLY_THE_CAP_BOUNDS,
      `${modelName} has no known price. \`rates\` in config.json can give one.`,
    ];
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
      ONLY_THE_CAP_BOUNDS,
      `An agent uses ${settings.tokensPerMinute.toLocaleString("en-US")} tokens a minute, ${OUTPUT_SHARE * 100}% of them output. This is a guess, and leaves out cache reads.`,
      `${modelName} costs $${input} for a million input tokens and $${output} for a million output tokens.`,
    ],
  };
}
