import type { HostedRepo } from "./spec.ts";

/** Who can read something on a forge. */
export type Audience = Pick<HostedRepo, "host" | "visibility">;

/**
 * Whether what `source` holds may be published in `target`. A repo on no forge is private, and nothing is published in it.
 * A visibility that is not known is taken to be the one that reveals least.
 */
export function mayPublish(source: Audience | null, target: Audience | null): boolean {
  if (!target || target.visibility === "private" || source?.visibility === "public") return true;
  return target.visibility === "internal" && source?.visibility === "internal" && source.host === target.host;
}
