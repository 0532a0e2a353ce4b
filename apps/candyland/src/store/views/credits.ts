import type { Credits, RuntimeAndModel } from "@candyland/contracts";
import type { Store } from "../store.ts";
import type { WorkRow } from "../tables/work.ts";
import { earlierWorkIds } from "./continued-work.ts";

const BUILDING_JOBS = ["build", "repair", "fix"];
const REVIEWING_JOBS = ["review", "intent-review"];

/** Who built and who reviewed these pieces of work, with their descendants and the work that they go on from. */
export function creditsOf(store: Store, ...rows: WorkRow[]): Credits {
  const own = rows.flatMap((row) => store.agents.runtimesUnder(row.id));
  const inherited = rows.flatMap((row) => earlierWork(store, row)).flatMap((id) => store.agents.runtimesUnder(id));
  const builders = [...inherited, ...own].filter(
    ({ job, builtItsPlan }) => BUILDING_JOBS.includes(job) || builtItsPlan,
  );
  // A verdict comes from one conversation, so the runtimes that a reviewer has left had no part in it.
  const reviewers = own.filter(({ job, hasReported }) => REVIEWING_JOBS.includes(job) && hasReported);
  return {
    builtBy: distinct(builders.flatMap((agent) => [...agent.earlierRuntimes, ...(agent.hasWorked ? [agent] : [])])),
    reviewedBy: distinct(reviewers),
  };
}

/** The ids of the work whose commits this takes over. A quest takes over only findings. */
const earlierWork = (store: Store, { id, kind }: WorkRow) => (kind === "quest" ? [] : earlierWorkIds(store, id));

function distinct(used: RuntimeAndModel[]): RuntimeAndModel[] {
  return [...new Map(used.map(({ runtime, model }) => [`${runtime} ${model}`, { runtime, model }])).values()];
}
