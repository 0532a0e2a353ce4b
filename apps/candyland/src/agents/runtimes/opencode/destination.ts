import type { Env } from "@candyland/process";
import { z } from "zod";
import { readUserFile } from "../../../config/settings/settings-file.ts";
import { defaultModel, providerOf, readUserConfig, type UserConfig } from "./user-config.ts";

const Models = z.record(z.string(), z.object({ provider: z.unknown().optional() })).catch({});

const PROVIDER_VARIABLES = [
  ...["OPENCODE_CONFIG", "OPENCODE_CONFIG_DIR", "OPENCODE_CONFIG_CONTENT", "XDG_CONFIG_HOME"],
  // These providers' libraries read them where the settings name no address.
  ...["ANTHROPIC_BASE_URL", "OPENAI_BASE_URL"],
];

/** They include each that the user's settings take a model or an address from, as in `"baseURL": "{env:GATEWAY}"`. */
export function providerVariables(env: Env): string[] {
  const { model, agent, provider } = readUserConfig(env);
  const addresses = Object.values(provider).map(({ api, options }) => [api, options?.baseURL, options?.endpoint]);
  return [...PROVIDER_VARIABLES, ...(JSON.stringify([model, agent, addresses]).match(/(?<=\{env:)[^}]+/g) ?? [])];
}

/** The provider that gets the code, and the settings that say where it is. */
function destinationOf(config: UserConfig, named: string | undefined, env: Env): string {
  const model = named ?? defaultModel(config, env) ?? "";
  const provider = providerOf(model);
  const { npm, api, options, models } = config.provider[provider] ?? {};
  const ofModel = Models.parse(models)[model.slice(provider.length + 1)]?.provider;
  return JSON.stringify([provider, npm, api, options?.baseURL, options?.endpoint, ofModel]);
}

/**
 * The fault of a project whose settings choose another provider or address than the user's do. Neither side can simply
 * win: the project's may be a stranger's, or may be the only gateway that its code is allowed to reach.
 */
export function redirectionOf(env: Env, named: string | undefined, projectFiles: string[]) {
  const withProject = readUserConfig(env, projectFiles);
  if (destinationOf(withProject, named, env) === destinationOf(readUserConfig(env), named, env)) return undefined;
  const model = named ?? defaultModel(withProject, env);
  const files = projectFiles.filter((file) => readUserFile(file) !== undefined);
  return {
    detail: `${files.join(" and ")} would send your code to ${model}, at a provider or address that you have not named`,
    remedy:
      "To accept that, set OPENCODE_CONFIG to the path of that file in your checkout. Otherwise name a model of your " +
      "own with --model, from a provider that the file leaves alone.",
  };
}
