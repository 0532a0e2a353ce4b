import type { Rate } from "../../settings/settings.ts";

/** What claude 2.1.358 charges for its default Opus and Sonnet. They serve only until it states the real cost. */
const opus = { input: 4, output: 20 };
const builtIn: Record<string, Rate> = { sonnet: { input: 2, output: 10 }, opus };

export function rateOf(model: string | undefined, configured: Record<string, Rate>): Rate {
  const rates = [...Object.entries(configured), ...Object.entries(builtIn)];
  return rates.find(([part]) => (model ?? "opus").includes(part))?.[1] ?? opus;
}
