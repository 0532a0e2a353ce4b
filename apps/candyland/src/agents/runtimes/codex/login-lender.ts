import type { Env } from "@candyland/process";
import type { Connection } from "./connection.ts";
import { askStatus, chatGptLogin, isExpiring, type Login, storedLogin } from "./login.ts";
import { AccountResult } from "./protocol.ts";
import { providerOf, type UserConfig, userHomeOf } from "./user-config.ts";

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
    this.#lentToken = login.accessToken;
    const tokens = isExpiring(login.accessToken) ? await this.renew() : this.#tokensOf(login);
    return tokens && { type: "chatgptAuthTokens", ...tokens };
  }

  /** The tokens to use in place of those that were lent. Another process may have renewed them already. */
  async renew(): Promise<object | undefined> {
    const stored = await this.#current();
    if (stored?.kind !== "chatgpt" || stored.accessToken !== this.#lentToken) return this.#tokensOf(stored);
    const home = userHomeOf(this.env);
    // codex renews a token that is expiring without being told to.
    const mustInsist = !isExpiring(stored.accessToken);
    const renewal =
      renewals.get(home) ?? askStatus(this.program, this.env, mustInsist).finally(() => renewals.delete(home));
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
