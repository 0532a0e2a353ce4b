import type { ForgeRepo } from "../forge/forge-repo.ts";
import type { Instance } from "./instance.ts";
import type { MergeRequest } from "./issuables.ts";

type Project = ForgeRepo & { id: number; instance: Instance };

type Status = "created" | "pending" | "running" | "success" | "failed" | "canceled" | "skipped" | "manual";

export interface Job {
  id: number;
  name: string;
  status: Status;
  /** A bridge starts another pipeline, and an external job is a commit status that some other service posted. */
  kind: "build" | "bridge" | "external";
  allowFailure?: boolean;
  description?: string;
  log?: string;
  downstream?: Pipeline;
}

type NewJob = Pick<Job, "name" | "status"> & Partial<Omit<Job, "id">>;

interface PipelineOptions {
  ref?: string;
  source?: "push" | "merge_request_event" | "parent_pipeline" | "pipeline" | "schedule" | "external";
  /** A pipeline of merged results belongs to a merge request though it runs on another commit. */
  mergeRequest?: MergeRequest;
  /** Why its configuration is not valid. It then has no jobs. */
  yamlErrors?: string;
}

export class Pipeline {
  readonly id: number;
  readonly jobs: Job[] = [];

  constructor(
    readonly project: Project,
    readonly commit: string,
    readonly options: PipelineOptions,
  ) {
    this.id = project.instance.nextId();
  }

  get source(): string {
    return this.options.source ?? (this.options.mergeRequest ? "merge_request_event" : "push");
  }

  get ref(): string {
    return this.options.ref ?? this.options.mergeRequest?.ref ?? this.project.defaultBranch;
  }

  /** Without those that were retried. */
  get latestJobs(): Job[] {
    return [...new Map(this.jobs.map((job) => [job.name, job])).values()];
  }

  get status(): Status {
    if (this.options.yamlErrors) return "failed";
    const has = (...statuses: Status[]) =>
      this.latestJobs.some(({ status, allowFailure }) => !allowFailure && statuses.includes(status));
    if (this.jobs.length === 0) return "created";
    if (has("pending", "running")) return "running";
    return (["manual", "failed", "canceled", "created"] as const).find((status) => has(status)) ?? "success";
  }

  /** A job with the name of an earlier one is its retry. */
  add(wanted: NewJob): Job {
    const job: Job = { id: this.project.instance.nextId(), kind: wanted.downstream ? "bridge" : "build", ...wanted };
    this.jobs.push(job);
    return job;
  }
}

/** The pipelines of one project. */
export class Pipelines {
  /** The newest is first. */
  readonly all: Pipeline[] = [];

  constructor(private readonly project: Project) {}

  run(commit: string, jobs: NewJob[], options: PipelineOptions = {}): Pipeline {
    const pipeline = new Pipeline(this.project, commit, options);
    for (const job of jobs) pipeline.add(job);
    this.all.unshift(pipeline);
    return pipeline;
  }

  /** A commit status joins the commit's newest pipeline, and gets one of its own only if there is none. */
  postStatus(commit: string, status: NewJob): Job {
    const pipeline = this.all.find((known) => known.commit === commit) ?? this.run(commit, [], { source: "external" });
    return pipeline.add({ ...status, kind: "external" });
  }
}
