import type { Diagnosis } from "@candyland/contracts";
import type { Env } from "@candyland/process";
import type { Runtimes } from "../../agents/runtime.ts";
import { runtimeNamed } from "../../agents/runtime-lookup.ts";
import { type ChosenRuntime, runtimesInUse } from "../../config/settings/runtime-choice.ts";
import { DEFAULT_RUNTIME, type Settings } from "../../config/settings/settings.ts";
import { Blocked, Refusal } from "../../errors.ts";

/** What is known of one runtime. `code` is that of the refusal of a launch, if the state is `error`. */
interface RuntimeDiagnosis extends Diagnosis {
  code: string;
}

/** The program and the login of each runtime that the settings name. */
export async function diagnoseRuntimes(
  runtimes: Runtimes,
  settings: Settings,
  env: Env,
  { checkouts, asksLogin = true }: { checkouts?: string[]; asksLogin?: boolean } = {},
): Promise<RuntimeDiagnosis[]> {
  const diagnose = async ({ runtime: name, model }: ChosenRuntime): Promise<RuntimeDiagnosis[]> => {
    try {
      const runtime = runtimeNamed(runtimes, name, settings);
      const program = { ...(await runtime.diagnoseProgram(settings, env)), code: "agent-program" };
      if (program.state === "error") return [{ ...program, remedy: withAlternatives(program.remedy, name, settings) }];
      if (!asksLogin) return [program];
      return [program, { ...(await runtime.diagnoseLogin({ ...settings, model }, env, checkouts)), code: "login" }];
    } catch (error) {
      if (!(error instanceof Blocked || error instanceof Refusal)) throw error;
      const { code } = error instanceof Blocked ? error.reason : error;
      return [{ name, state: "error", detail: error.message, code }];
    }
  };
  return (await Promise.all(runtimesInUse(settings).map(diagnose))).flat();
}

/** Another vendor is never chosen for the user, even if it is the only one that is installed. */
const withAlternatives = (remedy: string | undefined, name: string, { runtime }: Settings) =>
  name === runtime && name === DEFAULT_RUNTIME
    ? `${remedy} To use another agent, set CANDYLAND_RUNTIME to codex or opencode.`
    : remedy;
