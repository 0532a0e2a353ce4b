import { readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Diagnosis } from "@candyland/contracts";
import { type Env, start } from "@candyland/process";
import { z } from "zod";
import { readUserFile } from "../../../config/settings/settings-file.ts";
import { Refusal } from "../../../errors.ts";
import { Connection } from "./connection.ts";
import { AccountResult } from "./protocol.ts";
import { configFileOf, providerOf, readUserConfig, type UserConfig, userHomeOf } from "./user-config.ts";

const ASKING_TIMEOUT_MS = 30_000;
const RENEW_AHEAD_MS = 5 * 60_000;
const STATUS_ARGUMENTS = ["app-server", "--disable", "plugins", "--disable", "apps"];

export const LOG_IN = "Run `codex login`, or set CODEX_API_KEY";

/** `other` is any login of `auth.json` that is never renewed, such as a key for Bedrock. */
type Login =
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

function chatGptLogin(accessToken: string, chosenAccount?: string | null): Login {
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
async function askStatus(program: string, env: Env, refreshToken: boolean): Promise<AuthStatus | undefined> {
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

/** A refresh token works only once, so agents that need a renewal at the same time share it. By the user's folder. */
const renewals = new Map<string, Promise<unknown>>();

/**
 * Lends the user's login to an agent's codex, which never gets a refresh token. Only the user's own codex renews the
 * login, and stores it where it always does.
 */
export class LoginLender {
  #lentToken: string | undefined;

  constructor(
    private readonly program: string,
    private readonly env: Env,
    private readonly config: UserConfig,
  ) {}

  /** Returns false if codex needs a login and the user has none. */
  async logIn(agent: Connection): Promise<boolean> {
    const { account, requiresOpenaiAuth } = AccountResult.parse(await agent.request("account/read", {}));
    if (account || !requiresOpenaiAuth || providerOf(this.config).keyVariable) return true;
    const login = await this.#toLend();
    if (login) await agent.request("account/login/start", login);
    return login !== undefined;
  }

  async #toLend(): Promise<object | undefined> {
    const login = await this.#current();
    if (login?.kind === "api-key") return { type: "apiKey", apiKey: login.key };
    if (login?.kind !== "chatgpt") return undefined;
    const { exp = Number.POSITIVE_INFINITY } = claimsOf(login.accessToken);
    this.#lentToken = login.accessToken;
    const tokens = exp * 1000 < Date.now() + RENEW_AHEAD_MS ? await this.renew() : this.#tokensOf(login);
    return tokens && { type: "chatgptAuthTokens", ...tokens };
  }

  /** The tokens to use in place of those that were lent. Another process may have renewed them already. */
  async renew(): Promise<object | undefined> {
    const stored = await this.#current();
    if (stored?.kind !== "chatgpt" || stored.accessToken !== this.#lentToken) return this.#tokensOf(stored);
    const home = userHomeOf(this.env);
    const renewal = renewals.get(home) ?? askStatus(this.program, this.env, true).finally(() => renewals.delete(home));
    renewals.set(home, renewal);
    await renewal;
    return this.#tokensOf(await this.#current());
  }

  #tokensOf(login: Login | undefined): object | undefined {
    if (login?.kind !== "chatgpt") return undefined;
    this.#lentToken = login.accessToken;
    return { accessToken: login.accessToken, chatgptAccountId: login.accountId };
  }

  async #current(): Promise<Login | undefined> {
    const stored = storedLogin(this.env, this.config);
    if (stored) return stored;
    const { authMethod, authToken } = (await askStatus(this.program, this.env, false)) ?? {};
    if (!authToken) return undefined;
    return authMethod === "apikey" ? { kind: "api-key", key: authToken } : chatGptLogin(authToken);
  }
}

/** What the launches that share a usage limit have in common. A renewal does not change it. */
export function accountOf(env: Env): string {
  try {
    const config = readUserConfig(env);
    const { name, address, keyVariable, usesOpenAiLogin } = providerOf(config);
    const login = usesOpenAiLogin ? storedLogin(env, config) : undefined;
    const key = login?.kind === "api-key" ? login.key : keyVariable && env[keyVariable];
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
    if (env[keyVariable] || dotEnvSets(env, keyVariable)) return ok(`${name}, with the key in ${keyVariable}`);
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

const dotEnvSets = (env: Env, variable: string): boolean =>
  readUserFile(join(userHomeOf(env), ".env"))?.includes(variable) === true;
