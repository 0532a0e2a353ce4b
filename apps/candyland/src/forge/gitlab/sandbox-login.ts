import type { Env } from "@candyland/process";
import type { HostedRepo } from "../../config/settings/spec.ts";
import type { Glab } from "./glab.ts";
import { TOKEN_VARIABLES } from "./instances.ts";

/**
 * A refresh token works once, and a sandbox cannot save the next one. So a glab that renewed its login in there would log
 * the user out.
 */
const NO_RENEWAL = { OAUTH2_REFRESH_TOKEN: "0" };

/** The variables with which glab works in a sandbox, where it can read its settings but not the keyring. */
export async function sandboxLogin(glab: Glab, repos: HostedRepo[]): Promise<Env> {
  const guard = glab.instances().some(({ isOAuth }) => isOAuth) ? NO_RENEWAL : {};
  const [host, ...others] = new Set(repos.map((repo) => repo.host));
  const instance = host && glab.instanceAt(host);
  if (!instance) return guard;

  const { GLAB_CHECK_UPDATE, GLAB_SEND_TELEMETRY } = glab.quiet;
  const variables = { ...guard, GLAB_CHECK_UPDATE, GLAB_SEND_TELEMETRY };
  const hasVariable = instance.takesVariables && TOKEN_VARIABLES.some((name) => glab.env[name]);
  // glab has one variable for all hosts.
  if (others.length > 0 || hasVariable || (instance.hasTokenInFile && !instance.isOAuth)) return variables;
  const token = await glab.tokenFor(instance).catch(() => undefined);
  if (!token) return variables;
  // With its API's host fixed, glab can send the token nowhere else.
  return { ...variables, GITLAB_TOKEN: token, GITLAB_HOST: instance.name, GITLAB_API_HOST: instance.apiHost };
}
