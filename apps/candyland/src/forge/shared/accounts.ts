import type { Diagnosis } from "@candyland/contracts";
import { diagnoseVersion } from "../../config/programs.ts";
import type { HostedRepo } from "../../config/settings/spec.ts";
import { Blocked, messageOf } from "../../errors.ts";
import type { ApiClient } from "./api-client.ts";

export const noAccess = ({ host, owner, name }: HostedRepo, why: string): Blocked =>
  new Blocked("no-access", `${host}/${owner}/${name} ${why}. Use an account with write access, or --deliver branch.`);

export const noSuchPr = ({ owner, name }: HostedRepo, number: number, prWord: string): Blocked =>
  new Blocked("bad-pr", `${number} is no ${prWord} of ${owner}/${name} that you can see.`);

export function requireSameAccount({ names }: ApiClient, { host, account }: HostedRepo, present: string | null): void {
  if (present === account) return;
  const { program } = names;
  const cause = `This work began under the ${program} account ${account} on ${host}, and ${program} now acts as ${present}.`;
  throw new Blocked(`${program}-account`, `${cause} Resume from a shell that is logged in as ${account}.`);
}

const CONSEQUENCE = "Without it no pull request can be opened.";

interface Logins {
  minimum: string;
  hosts: string[];
  accountOn(host: string): Promise<string | null>;
  /** A scope that the token needs and is known to lack. */
  missingScope?(host: string): Promise<string | undefined>;
}

/** Gives only warnings, never errors, since work can be delivered as a branch without the program. */
export async function diagnoseClient(client: ApiClient, logins: Logins): Promise<Diagnosis[]> {
  const { minimum, hosts, accountOn, missingScope } = logins;
  const { program, names, installRemedy: remedy, env, quiet } = client;
  const installed = await diagnoseVersion({ name: names.program, program, minimum, remedy }, { ...env, ...quiet });
  if (installed.state !== "ok") return [{ ...installed, state: "warning" }];

  async function diagnoseLogin(host: string): Promise<Diagnosis> {
    const name = `${names.program} login${hosts.length > 1 ? ` (${host})` : ""}`;
    try {
      const detail = `${(await accountOn(host)) ?? "an app"} on ${host}`;
      const scope = await missingScope?.(host);
      if (!scope) return { name, state: "ok", detail };
      return {
        name,
        state: "warning",
        detail: `${detail}, with a token that lacks the scope ${scope}`,
        remedy: `Log in with a token that has it. ${CONSEQUENCE}`,
      };
    } catch (error) {
      const isLoggedOut = error instanceof Blocked && error.reason.code === `${names.program}-login`;
      const { problem, remedy } = client.loginFailure(host);
      return {
        name,
        state: "warning",
        detail: isLoggedOut ? problem : messageOf(error),
        remedy: `${remedy}. ${CONSEQUENCE}`,
      };
    }
  }
  return [installed, ...(await Promise.all(hosts.map(diagnoseLogin)))];
}
