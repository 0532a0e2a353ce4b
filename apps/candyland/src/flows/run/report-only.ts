import type { Ending } from "../../engine/execution.ts";
import type { Context } from "../context.ts";
import { failedFor } from "../endings.ts";
import type { Standing } from "../standing.ts";
import { plan } from "./plan.ts";

/** At L1 the plan is the result, and nothing is built. */
export async function reportOnly(run: Context, standing: Standing, background: string[]): Promise<Ending> {
  const planned = await plan(run, "plan", standing, { feedback: background });
  if (planned.kind !== "planned") return failedFor(planned, "no-plan", "No plan was made.").ending;
  const { summary, tasks } = planned.plan;
  return {
    status: "done",
    reason: { code: "report-only", message: "The plan is the result. Nothing was changed." },
    summary: [summary, ...tasks.map(({ title, instruction }, n) => `${n + 1}. ${title}\n${instruction}`)].join("\n\n"),
  };
}
