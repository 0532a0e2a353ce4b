import type { HostedRepo } from "../../config/settings/spec.ts";
import { unlessDeclined } from "../shared/api-client.ts";
import type { Glab } from "./glab.ts";
import { apiPathOf, Member } from "./shapes.ts";

/** The lowest role that may push. */
export const DEVELOPER = 30;

/** Counts a role that comes from a parent group, or from a group that the project is shared with. */
export async function canWrite(glab: Glab, repo: HostedRepo, userId: number): Promise<boolean> {
  const path = `${apiPathOf(repo)}/members/all/${userId}`;
  const member = await glab.get(repo.host, path, Member).catch(unlessDeclined(404));
  return member !== undefined && member.access_level >= DEVELOPER && (member.state ?? "active") === "active";
}
