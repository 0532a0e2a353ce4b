import type { Rate } from "../../settings/settings.ts";

const opus = { input: 4, output: 20 };
/** What claude 2.1.358 charges for its default models. They serve only until it states the real cost. */
const builtIn = Object.entries({ haiku: { input: 0.1, output: 0.5 }, sonnet: { input: 2, output: 10 }, opus });

export function rateOf(model: string | undefined, configured: Record<string, Rate>): Rate {
  const isNamed = ([part]: [string, Rate]) => (model ?? "opus").includes(part);
  return (Object.entries(configured).find(isNamed) ?? builtIn.find(isNamed))?.[1] ?? opus;
}
