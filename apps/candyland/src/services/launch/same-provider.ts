import type { Env } from "@candyland/process";
import { runtimesInUse } from "../../config/settings/runtime-choice.ts";
import type { Settings } from "../../config/settings/settings.ts";
import { Refusal } from "../../errors.ts";
import type { WorkRow } from "../../store/tables/work.ts";
import type { Needs } from "../dependencies.ts";

/**
 * Refuses to go on from `work` in a shell that lacks a variable which chose its provider, since a runtime would then
 * send the code to its default vendor. An empty value does that too, and any other is the user's own choice.
 * `settings` are those to go on with.
 */
export function requireSameProvider(
  { store, environments, runtimes }: Needs<"store" | "environments" | "runtimes">,
  work: WorkRow,
  env: Env,
  settings: Settings = store.work.input(work.id).spec.settings,
): void {
  const before = environments.of(work);
  const now = environments.ofLaunch(env);
  const { dropped, changed } = environments.changesBy(work, env);
  const emptied = [...dropped, ...changed].filter((name) => before[name] !== "" && !now[name]);
  const used = runtimesInUse(settings).map(({ runtime }) => runtime);
  for (const { name, providerVariables } of runtimes(settings).filter(({ name }) => used.includes(name))) {
    const lost = emptied.filter((variable) => providerVariables?.(now).includes(variable));
    if (lost.length === 0) continue;
    throw new Refusal(
      "environment",
      `${work.id} ran with ${lost.join(" and ")}, which this shell lacks, so ${name} could send its code to another ` +
        "provider. Set the same here, or another value to change the provider.",
    );
  }
}
