import { renameSync, rmSync, writeFileSync } from "node:fs";
import type { Endpoint } from "@candyland/contracts";
import type { Home } from "./home.ts";

/** Tells Detritus where the sidecar is. The file appears whole, and only the user can read it. */
export function publishEndpoint(home: Home, endpoint: Endpoint): void {
  const draft = `${home.endpoint}.new`;
  rmSync(draft, { force: true });
  writeFileSync(draft, JSON.stringify(endpoint), { mode: 0o600 });
  renameSync(draft, home.endpoint);
}

export const withdrawEndpoint = (home: Home): void => rmSync(home.endpoint, { force: true });

/** Tells Detritus whether a sidecar that is down should be started. */
export function markUnfinished(home: Home, hasActiveWork: boolean): void {
  try {
    if (hasActiveWork) writeFileSync(home.unfinished, "");
    else rmSync(home.unfinished, { force: true });
  } catch {
    // It is only a hint, and a full disk must not make a change of status fail.
  }
}
