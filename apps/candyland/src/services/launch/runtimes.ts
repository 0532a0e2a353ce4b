import { Role } from "@candyland/contracts";
import type { Env } from "@candyland/process";
import type { Runtimes } from "../../agents/runtime.ts";
import { runtimeNamed } from "../../agents/runtime-lookup.ts";
import { unknownPrice } from "../../agents/usage.ts";
import {
  type ChosenRuntime,
  fallbackOf,
  modelsInUse,
  runtimeOfRole,
  runtimesInUse,
} from "../../config/settings/runtime-choice.ts";
import { DEFAULT_RUNTIME, type Settings } from "../../config/settings/settings.ts";
import { Refusal } from "../../errors.ts";
import { diagnoseRuntimes } from "../system/runtime-diagnoses.ts";

/** Refuses a launch unless each of its runtimes exists, is new enough and is logged in. */
export async function requireRuntimes(
  runtimes: Runtimes,
  settings: Settings,
  env: Env,
  checkouts: string[],
): Promise<void> {
  const fault = (await diagnoseRuntimes(runtimes, settings, env, { checkouts })).find(({ state }) => state === "error");
  if (!fault) return;
  const { code, name, detail, remedy } = fault;
  const cause = code === "login" ? `${name}: ${detail}` : detail;
  throw new Refusal(code, remedy ? `${cause}. ${remedy}` : cause);
}

/** Refuses a dollar cap that would block the work as soon as one of its agents spends. */
export function requirePrices(runtimes: Runtimes, settings: Settings): void {
  for (const { runtime: name, model } of modelsInUse(settings)) {
    const runtime = runtimeNamed(runtimes, name, settings);
    // Which model is a runtime's default shows only when it starts.
    const mayHaveRate = model === undefined && Object.keys(settings.rates).length > 0;
    if (runtime.knowsPrices || runtime.rateOf(model, settings.rates) || mayHaveRate) continue;
    throw new Refusal("unknown-price", `${unknownPrice(name, model)} Or use --token-cap.`);
  }
}

/** Who will get the code, who pays, and which guarantees are weaker. */
export function runtimeNotices(runtimes: Runtimes, settings: Settings, env: Env): string[] {
  const used = runtimesInUse(settings).map(({ runtime }) => runtimeNamed(runtimes, runtime, settings));
  return [
    ...choiceNotices(runtimes, settings, env),
    ...used.flatMap((runtime) => [runtime.billingNotice(env) ?? [], runtime.weaknesses(settings)].flat()),
  ];
}

const described = ({ runtime, model }: ChosenRuntime) => (model ? `${runtime} (${model})` : runtime);

/** Which runtimes will get the code, unless that is only the default one. */
export function choiceNotices(runtimes: Runtimes, settings: Settings, env: Env): string[] {
  const sentences = [describeRoles(settings), describeFallback(runtimes, settings, env) ?? []].flat();
  return usesOnlyDefault(settings) && sentences.length === 1 ? [] : [sentences.join(" ")];
}

/** The same for work on a worker, whose accounts are not known here. */
export function describeRuntimes(settings: Settings): string[] {
  const fallback = fallbackOf(settings);
  if (fallback) return [`${describeRoles(settings)} At a usage limit, jobs go on with ${described(fallback)}.`];
  return usesOnlyDefault(settings) ? [] : [describeRoles(settings)];
}

const usesOnlyDefault = (settings: Settings) =>
  modelsInUse(settings).every(({ runtime }) => runtime === DEFAULT_RUNTIME);

function describeRoles(settings: Settings): string {
  const general = described(settings);
  const exceptions = Role.options
    .map((role) => ({ role, on: described(runtimeOfRole(role, settings)) }))
    .filter(({ on }) => on !== general)
    .map(({ role, on }) => `, the ${role.replace("-", " ")} on ${on}`);
  return `Agents run on ${general}${exceptions.join("")}.`;
}

function describeFallback(runtimes: Runtimes, settings: Settings, env: Env): string | undefined {
  const fallback = fallbackOf(settings);
  if (!fallback) return settings.fallbackModel && "The fallback model is not used, since no fallback runtime is set.";

  const accountOf = ({ runtime, model }: ChosenRuntime) =>
    `${runtime}:${runtimeNamed(runtimes, runtime, settings).accountOf(settings, env, model)}`;
  const ofFallback = accountOf(fallback);
  return modelsInUse(settings).every((each) => accountOf(each) === ofFallback)
    ? `The fallback, ${described(fallback)}, is on the same account, so jobs will wait at a usage limit.`
    : `At a usage limit, jobs go on with ${described(fallback)}.`;
}
