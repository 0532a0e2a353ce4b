import { existsSync } from "node:fs";
import { type ChildSummary, type Endpoint, routes } from "@candyland/contracts";
import { call } from "../sidecar/client.ts";
import { ensureUp } from "../sidecar/ensure-up.ts";
import { fileIn, type Home } from "../sidecar/home.ts";

type Connect = (home: Home) => Promise<Endpoint | undefined>;

/** The notices that wait, which nobody is given again. While there are none, it makes no request. */
export async function takeNotices(home: Home, connect: Connect = ensureUp): Promise<ChildSummary[]> {
  const sidecar = existsSync(fileIn(home, "notices")) && (await connect(home));
  return sidecar ? (await call(sidecar, routes.takeNotices)).items : [];
}

/** Drops the notices of work that the user has just been shown. */
export async function dismissNotices(sidecar: Endpoint, id: string): Promise<void> {
  // A notice too many is no reason to fail a command that has done its work.
  await call(sidecar, routes.takeNotices, { input: { id } }).catch(() => {});
}
