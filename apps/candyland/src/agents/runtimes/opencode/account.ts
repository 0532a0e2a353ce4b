import type { Diagnosis } from "@candyland/contracts";
import type { Env } from "@candyland/process";
import { Refusal } from "../../../errors.ts";
import { redirectionOf } from "./destination.ts";
import { isOfOrganization, userLogins } from "./login.ts";
import { LOG_IN, NAME_A_MODEL } from "./program.ts";
import { defaultModel, projectFilesIn, providerOf, readUserConfig, substituted } from "./user-config.ts";

/** The providers that are known to need a login, each with the variables that may hold its key. */
const keyVariables = new Map([
  ["anthropic", ["ANTHROPIC_API_KEY"]],
  ["openai", ["OPENAI_API_KEY"]],
  ["google", ["GOOGLE_GENERATIVE_AI_API_KEY", "GOOGLE_API_KEY", "GEMINI_API_KEY"]],
  ["openrouter", ["OPENROUTER_API_KEY"]],
]);

/** How OpenCode would reach a model, or the user's default one. Undefined if none is named. */
function accessTo(named: string | undefined, env: Env, checkouts: string[] = []) {
  const config = readUserConfig(env, checkouts.flatMap(projectFilesIn));
  const model = named ?? defaultModel(config, env);
  if (!model) return undefined;
  const provider = providerOf(model);
  const usualVariable = `${provider.toUpperCase().replace(/\W/g, "_")}_API_KEY`;
  const keys = (keyVariables.get(provider) ?? [usualVariable]).flatMap((name) => env[name] || []);
  const logins = userLogins(env);
  const login = logins[provider] ?? Object.values(logins).find(isOfOrganization);
  return { model, provider, keys, settings: config.provider[provider], login };
}

export function accountOf(env: Env, model: string | undefined): string {
  try {
    const { provider, keys, settings, login } = accessTo(model, env) ?? {};
    const { baseURL, apiKey } = settings?.options ?? {};
    // The tokens of a login change when it is renewed, so its home stands for it.
    const stored = login && (login.key ?? login.accountId ?? env.HOME);
    return substituted(JSON.stringify([provider, baseURL, apiKey, stored, keys]), env);
  } catch (error) {
    // The launch then names the setting that is at fault.
    if (error instanceof Refusal) return "";
    throw error;
  }
}

export function diagnoseLogin(env: Env, named: string | undefined, checkouts: string[] = []): Diagnosis {
  const name = "opencode login";
  const error = (detail: string, remedy: string): Diagnosis => ({ name, state: "error", detail, remedy });
  try {
    const access = accessTo(named, env, checkouts);
    if (!access) return error("no model is named, and OpenCode would pick a free one on its own servers", NAME_A_MODEL);
    const { model, provider, keys, settings, login } = access;
    if (provider === model) return error(`the model ${model} does not name its provider`, NAME_A_MODEL);
    const [redirection] = checkouts.flatMap((checkout) => redirectionOf(env, named, projectFilesIn(checkout)) ?? []);
    if (redirection) return error(redirection.detail, redirection.remedy);
    const hasKeyInSettings = ["apiKey", "headers"].some((option) => settings?.options?.[option]) || settings?.env;
    const hasNoLogin = keys.length === 0 && !hasKeyInSettings && !login && !env.OPENCODE_AUTH_CONTENT;
    if (hasNoLogin && keyVariables.has(provider)) return error(`not logged in to ${provider}`, LOG_IN);
    return { name, state: "ok", detail: `uses ${model}; not tried against the model` };
  } catch (fault) {
    if (!(fault instanceof Refusal)) throw fault;
    return error(fault.message, "Correct OpenCode's settings.");
  }
}
