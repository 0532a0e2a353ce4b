import { join, resolve } from "node:path";
import { parseEnv } from "node:util";
import { explainIssues } from "@candyland/contracts";
import type { Env } from "@candyland/process";
import { parse, TomlError } from "smol-toml";
import { z } from "zod";
import { badSetting, readUserFile } from "../../../config/settings/settings-file.ts";

export const DEFAULT_PROVIDER = "openai";

const Provider = z.object({
  base_url: z.string().optional(),
  env_key: z.string().optional(),
  requires_openai_auth: z.boolean().optional(),
});

const UserConfig = z.looseObject({
  model: z.string().optional(),
  model_provider: z.string().optional(),
  model_providers: z.record(z.string(), Provider.loose()).optional(),
  openai_base_url: z.string().optional(),
  cli_auth_credentials_store: z.string().optional(),
  mcp_servers: z.record(z.string(), z.unknown()).optional(),
});
export type UserConfig = z.infer<typeof UserConfig>;

/** The folder of the user's own codex. */
export const userHomeOf = (env: Env): string =>
  resolve(env.CODEX_HOME || join(env.HOME ?? env.USERPROFILE ?? "", ".codex"));

export const configFileOf = (env: Env): string => join(userHomeOf(env), "config.toml");

/** Refuses a file that cannot be read, since codex's defaults could send code to a vendor that the user did not name. */
export function readUserConfig(env: Env): UserConfig {
  const file = configFileOf(env);
  const parsed = UserConfig.safeParse(parseToml(readUserFile(file) ?? "", file));
  if (!parsed.success) throw badSetting(file, explainIssues(parsed.error));
  return parsed.data;
}

function parseToml(text: string, file: string): unknown {
  try {
    return parse(text, { integersAsBigInt: "asNeeded" });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The parser's own message quotes the text, which may hold a secret.
    throw badSetting(file, `is not valid TOML at line ${error.line}`);
  }
}

/** `env` with what the user's codex would load from its `.env`, such as a provider's key or a proxy. */
export function withDotEnv(env: Env): Env {
  const loaded = Object.entries(parseEnv(readUserFile(join(userHomeOf(env), ".env")) ?? ""));
  const allowed = loaded.flatMap(([name, value = ""]) => (/^CODEX_/i.test(name) ? [] : [[name, value]]));
  return { ...env, ...Object.fromEntries(allowed) };
}

export function providerOf(config: UserConfig) {
  const name = config.model_provider ?? DEFAULT_PROVIDER;
  const builtIn = name === DEFAULT_PROVIDER ? { base_url: config.openai_base_url, requires_openai_auth: true } : {};
  const { base_url, env_key, requires_openai_auth } = Provider.parse(config.model_providers?.[name] ?? builtIn);
  return { name, address: base_url, keyVariable: env_key, usesOpenAiLogin: !env_key && requires_openai_auth === true };
}
