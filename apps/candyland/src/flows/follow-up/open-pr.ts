import type { HostedRepo, WorkSpec } from "../../config/settings/spec.ts";
import type { Repo } from "../../workspace/workspaces.ts";

/** The pull request that a run works on. */
export interface OpenPr {
  repo: Repo;
  hosted: HostedRepo;
  pr: NonNullable<WorkSpec["pr"]>;
}
