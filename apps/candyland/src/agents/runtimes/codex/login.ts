import { readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Diagnosis } from "@candyland/contracts";
import { type Env, start } from "@candyland/process";
import { z } from "zod";
import { Refusal } from "../../../errors.ts";
import { Connection } from "./connection.ts";
import { configFileOf, providerOf, readUserConfig, type UserConfig, userHomeOf, withDotEnv } from "./user-config.ts";

const ASKING_TIMEOUT_MS = 30_000;
const RENEW_AHEAD_MS = 5 * 60_000;
const STATUS_ARGUMENTS = ["app-server", "--disable", "plugins", "--disable", "apps"];

export const LOG_IN = "Run `codex login`, or set CODEX_API_KEY";

/** `other` is any login of `auth.json` that is never renewed, such as a key for Bedrock. */
export type Login =
  { kind: "api-key"; key: string } | { kind: "chatgpt"; accessToken: string; accountId: string } | { kind: "other" };

const AuthFile = z.object({
  auth_mode: z.string().nullish(),
  OPENAI_API_KEY: z.string().nullish(),
  tokens: z.object({ access_token: z.string(), account_id: z.string().nullish() }).nullish(),
});

const AuthStatus = z.object({
  authMethod: z.string().nullish(),
  authToken: z.string().nullish(),
  requiresOpenaiAuth: z.boolean().nullish(),
});
type AuthStatus = z.infer<typeof AuthStatus>;

const Claims = z.object({
  exp: z.number().optional(),
  "https://api.openai.com/auth": z.object({ chatgpt_account_id: z.string().optional() }).optional(),
});

function claimsOf(token: string): z.infer<typeof Claims> {
  try {
    return Claims.parse(JSON.parse(Buffer.from(token.split(".")[1] ?? "", "base64url").toString()));
  } catch {
    return {};
  }
}

export const isExpiring = (token: string): boolean =>
  (claimsOf(token).exp ?? Number.POSITIVE_INFINITY) * 1000 < Date.now() + RENEW_AHEAD_MS;

export function chatGptLogin(accessToken: string, chosenAccount?: string | null): Login {
  const accountId = chosenAccount ?? claimsOf(accessToken)["https://api.openai.com/auth"]?.chatgpt_account_id ?? "";
  return { kind: "chatgpt", accessToken, accountId };
}

function readAuthFile(env: Env): z.infer<typeof AuthFile> | undefined {
  try {
    return AuthFile.parse(JSON.parse(readFileSync(join(userHomeOf(env), "auth.json"), "utf8")));
  } catch {
    return undefined;
  }
}

/** The login, if it can be found without starting codex. One in the system's keyring cannot. */
export function storedLogin(env: Env, { cli_auth_credentials_store: store = "file" }: UserConfig): Login | undefined {
  if (env.CODEX_API_KEY) return { kind: "api-key", key: env.CODEX_API_KEY };
  const file = store === "file" ? readAuthFile(env) : undefined;
  if (!file) return undefined;
  const { auth_mode: mode, OPENAI_API_KEY: key, tokens } = file;
  if (key && (mode ?? "apikey") === "apikey") return { kind: "api-key", key };
  if (tokens) return chatGptLogin(tokens.access_token, tokens.account_id);
  return mode?.match(/^(apikey|chatgpt)/) ? undefined : { kind: "other" };
}

/** Asks the user's own codex, outside the sandbox. It starts no thread. Undefined if it gives no answer. */
export async function askStatus(program: string, env: Env, refreshToken: boolean): Promise<AuthStatus | undefined> {
  const connection = new Connection();
  const launch = { cwd: tmpdir(), env, input: connection.input, timeoutMs: ASKING_TIMEOUT_MS };
  const child = start(program, STATUS_ARGUMENTS, launch);
  const reading = connection.read(child.stdout);
  try {
    await connection.initialize();
    return AuthStatus.parse(await connection.request("getAuthStatus", { includeToken: true, refreshToken }));
  } catch {
    return undefined;
  } finally {
    connection.close();
    child.end();
    await Promise.allSettled([reading, child.exited]);
  }
}

/** What the launches that share a usage limit have in common. A renewal does not change it. */
export function accountOf(env: Env): string {
  try {
    const config = readUserConfig(env);
    const { name, address, keyVariable, usesOpenAiLogin } = providerOf(config);
    const login = usesOpenAiLogin ? storedLogin(env, config) : undefined;
    const key = login?.kind === "api-key" ? login.key : keyVariable && withDotEnv(env)[keyVariable];
    const account = login?.kind === "chatgpt" ? login.accountId : undefined;
    return JSON.stringify([name, address, key || account || userHomeOf(env)]);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return userHomeOf(env);
  }
}

export async function diagnoseLogin(program: string, env: Env): Promise<Diagnosis> {
  const name = "codex login";
  try {
    return { name, ...(await loginState(program, env)) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { name, state: "error", detail: error.message, remedy: "Correct that file." };
  }
}

async function loginState(program: string, env: Env): Promise<Omit<Diagnosis, "name">> {
  const ok = (what: string) => ({ state: "ok" as const, detail: `${what}; not tried against the model` });
  const config = readUserConfig(env);
  const { name, keyVariable, usesOpenAiLogin } = providerOf(config);
  if (keyVariable) {
    if (withDotEnv(env)[keyVariable]) return ok(`${name}, with the key in ${keyVariable}`);
    const remedy = `Set ${keyVariable}, or choose another provider in ${configFileOf(env)}.`;
    return { state: "error", detail: `${name} needs a key in ${keyVariable}, which is not set`, remedy };
  }
  if (!usesOpenAiLogin) return ok(`${name} needs no OpenAI login`);
  const stored = storedLogin(env, config);
  if (stored) return ok(`logged in (${stored.kind})`);

  const status = await askStatus(program, env, false);
  if (!status) return { state: "warning", detail: "codex did not say whether it is logged in", remedy: `${LOG_IN}.` };
  if (status.authMethod) return ok(`logged in (${status.authMethod})`);
  if (status.requiresOpenaiAuth === false) return ok("its provider needs no OpenAI login");
  return { state: "error", detail: "not logged in", remedy: `${LOG_IN}.` };
}
