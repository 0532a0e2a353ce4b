import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Diagnosis } from "@candyland/contracts";
import type { Env } from "@candyland/process";
import { probe } from "../../../config/programs.ts";
import { PROJECT_SETTINGS, SHARED_SETTINGS } from "./command-line.ts";
import { redirectionOf } from "./destination.ts";

export const PROVIDER_VARIABLES = [
  ...["CLAUDE_CONFIG_DIR", "ANTHROPIC_BASE_URL"],
  ...["CLAUDE_CODE_USE_BEDROCK", "CLAUDE_CODE_USE_VERTEX", "CLAUDE_CODE_USE_FOUNDRY"],
];

/** These choose the provider and the login. */
const ACCOUNT_VARIABLES = [
  ...PROVIDER_VARIABLES,
  ...["HOME", "CLAUDE_CODE_OAUTH_TOKEN", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"],
];

const LOGIN_SETTING = /apiKeyHelper|ANTHROPIC_(API_KEY|AUTH_TOKEN)|CLAUDE_CODE_(USE_|OAUTH_TOKEN)/;

export const accountOf = (env: Env): string => JSON.stringify(ACCOUNT_VARIABLES.map((name) => env[name] ?? ""));

export async function diagnoseLogin(program: string, env: Env, checkouts: string[]): Promise<Diagnosis> {
  const name = "claude login";
  // A checkout's local settings are the user's own, and are not in a worktree unless they are committed or copied.
  const [redirection] = checkouts.flatMap((checkout) => redirectionOf(env, checkout, [SHARED_SETTINGS]) ?? []);
  if (redirection) return { name, state: "error", ...redirection };
  const remedy = "Run `claude auth login`, or set ANTHROPIC_API_KEY.";
  const { code, stdout } = await probe(program, ["auth", "status"], env);
  if (code === 0) {
    const method = stdout.match(/"authMethod":\s*"([^"]+)"/)?.[1] ?? "method unknown";
    return { name, state: "ok", detail: `logged in (${method}); not tried against the model` };
  }
  if (!/"loggedIn":\s*false/.test(stdout))
    return { name, state: "warning", detail: "`claude auth status` gave no answer", remedy };
  return { name, state: checkouts.some(mayHaveOwnLogin) ? "warning" : "error", detail: "not logged in", remedy };
}

/** A repo's own settings can give a login, which `claude auth status` does not see. */
const mayHaveOwnLogin = (checkout: string): boolean =>
  PROJECT_SETTINGS.map((file) => join(checkout, file)).some(
    (file) => existsSync(file) && LOGIN_SETTING.test(readFileSync(file, "utf8")),
  );
