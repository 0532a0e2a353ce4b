import type { Diagnosis } from "@candyland/contracts";
import { diagnoseVersion } from "../../config/programs.ts";
import type { HostedRepo } from "../../config/settings/spec.ts";
import { Blocked, messageOf } from "../../errors.ts";
import type { ApiClient } from "./api-client.ts";

export const noAccess = ({ host, owner, name }: HostedRepo, why: string): Blocked =>
  new Blocked("no-access", `${host}/${owner}/${name} ${why}. Use an account with write access, or --deliver branch.`);

export function requireSameAccount({ names }: ApiClient, { host, account }: HostedRepo, present: string | null): void {
  if (present === account) return;
  const { program } = names;
  const cause = `This work began under the ${program} account ${account} on ${host}, and ${program} now acts as ${present}.`;
  throw new Blocked(`${program}-account`, `${cause} Resume from a shell that is logged in as ${account}.`);
}

interface Logins {
  minimum: string;
  hosts: string[];
  accountOn(host: string): Promise<string | null>;
}

/** Gives only warnings, never errors, since work can be delivered as a branch without the program. */
export async function diagnoseClient(client: ApiClient, { minimum, hosts, accountOn }: Logins): Promise<Diagnosis[]> {
  const { program, names, installRemedy: remedy, env, quiet } = client;
  const installed = await diagnoseVersion({ name: names.program, program, minimum, remedy }, { ...env, ...quiet });
  if (installed.state !== "ok") return [{ ...installed, state: "warning" }];

  async function diagnoseLogin(host: string): Promise<Diagnosis> {
    const name = `${names.program} login${hosts.length > 1 ? ` (${host})` : ""}`;
    try {
      return { name, state: "ok", detail: `${(await accountOn(host)) ?? "an app"} on ${host}` };
    } catch (error) {
      const isLoggedOut = error instanceof Blocked && error.reason.code === `${names.program}-login`;
      return {
        name,
        state: "warning",
        detail: isLoggedOut ? `not logged in to ${host}` : messageOf(error),
        remedy: `${client.loginRemedy(host)}. Without it no pull request can be opened.`,
      };
    }
  }
  return [installed, ...(await Promise.all(hosts.map(diagnoseLogin)))];
}
