import type { Credits, RuntimeAndModel } from "../records/agent.ts";

/** Each runtime once, with its models: "claude (opus, haiku) and codex (gpt-5)". Empty for an empty list. */
export function runtimesText(used: RuntimeAndModel[]): string {
  const models = new Map<string, Set<string>>();
  for (const { runtime, model } of used) {
    const known = models.get(runtime) ?? new Set();
    models.set(runtime, model ? known.add(model) : known);
  }
  const named = [...models].map(([runtime, names]) =>
    names.size > 0 ? `${runtime} (${[...names].join(", ")})` : runtime,
  );
  return named.join(" and ");
}

/** "Built by claude (opus). Reviewed by codex (gpt-5)." Empty if nobody has done either. */
export function creditsText({ builtBy, reviewedBy }: Credits): string {
  const sentences = [
    builtBy.length > 0 && `Built by ${runtimesText(builtBy)}.`,
    reviewedBy.length > 0 && `Reviewed by ${runtimesText(reviewedBy)}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
