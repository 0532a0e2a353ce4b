import { Role, type RuntimeChoice } from "@candyland/contracts";

/** A runtime and one of its models. With no model, the runtime uses the user's own default. */
export interface ChosenRuntime {
  runtime: string;
  model?: string;
}

/** The part of the settings that says what agents run on. */
interface RuntimeSettings extends ChosenRuntime {
  roles: Partial<Record<Role, Partial<ChosenRuntime>>>;
  fallbackRuntime?: string;
  fallbackModel?: string;
}

/** A role on a runtime of its own does not get the general model, which is another vendor's. */
export function runtimeOfRole(role: Role, settings: RuntimeSettings): ChosenRuntime {
  const { runtime = settings.runtime, model } = settings.roles[role] ?? {};
  return { runtime, model: model ?? (runtime === settings.runtime ? settings.model : undefined) };
}

export const fallbackOf = ({
  fallbackRuntime: runtime,
  fallbackModel: model,
}: RuntimeSettings): ChosenRuntime | undefined => (runtime === undefined ? undefined : { runtime, model });

/** What each role runs on, and then the fallback. */
export const modelsInUse = (settings: RuntimeSettings): ChosenRuntime[] =>
  [...Role.options.map((role) => runtimeOfRole(role, settings)), fallbackOf(settings) ?? []].flat();

/** The runtimes that work may start, each with the first model that it is to use. */
export function runtimesInUse(settings: RuntimeSettings): ChosenRuntime[] {
  const all = modelsInUse(settings);
  return all.filter(({ runtime }, n) => all.findIndex((other) => other.runtime === runtime) === n);
}

/** The settings with `choice` on top. Where that changes a runtime, the model that was named for the old one goes. */
export function withChoice<S extends RuntimeSettings>(settings: S, choice: RuntimeChoice): S {
  const runtime = choice.runtime ?? settings.runtime;
  const roles = Role.options.map((role) => {
    const own = { ...settings.roles[role] };
    const chosen = choice.roles?.[role] ?? {};
    own.runtime = chosen.runtime ?? own.runtime;
    const keepsRuntime = (own.runtime ?? runtime) === runtimeOfRole(role, settings).runtime;
    own.model = chosen.model ?? (keepsRuntime ? own.model : undefined);
    return [role, own];
  });
  const model = choice.model ?? (runtime === settings.runtime ? settings.model : undefined);
  return { ...settings, runtime, model, roles: Object.fromEntries(roles) };
}

/** The settings with every role on the runtime and the model of this one. */
export const withOnlyRole = <S extends RuntimeSettings>(settings: S, role: Role): S => ({
  ...settings,
  ...runtimeOfRole(role, settings),
  roles: { [role]: settings.roles[role] },
});

export const choosesAnything = ({ runtime, model, roles = {} }: RuntimeChoice): boolean =>
  [{ runtime, model }, ...Object.values(roles)].some((one) => one.runtime !== undefined || one.model !== undefined);
