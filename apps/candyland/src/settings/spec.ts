import { Deliver, RepoSummary } from "@candyland/contracts";
import { z } from "zod";
import { RepoSettings } from "./repo-settings.ts";
import { Settings } from "./settings.ts";

/** A repository on a forge, and the account that the work began under. */
export const HostedRepo = z.object({
  scheme: z.enum(["https", "http"]),
  host: z.string(),
  owner: z.string(),
  name: z.string(),
  account: z.string().nullable(),
});
export type HostedRepo = z.infer<typeof HostedRepo>;

export const RepoSpec = RepoSummary.extend({
  /** The checkout's git folder, which its linked worktrees share. */
  gitDir: z.string(),
  remote: z.string().nullable(),
  hosted: HostedRepo.nullable(),
  /** Where a branch named `candyland` exists, no branch can start with `candyland/`. */
  branchSeparator: z.enum(["/", "-"]),
  usesLfs: z.boolean(),
  settings: RepoSettings,
});
export type RepoSpec = z.infer<typeof RepoSpec>;

/** The frozen input of a flow: everything it may branch on besides its steps. */
export const WorkSpec = z.object({
  instruction: z.string(),
  repos: z.array(RepoSpec),
  verify: z.array(z.string()),
  deliver: Deliver,
  settings: Settings,
  surface: z.string(),
  noPlan: z.boolean().default(false),
  from: z.string().optional(),
});
export type WorkSpec = z.infer<typeof WorkSpec>;
