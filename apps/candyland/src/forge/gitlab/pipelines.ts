import type { HostedRepo } from "../../config/settings/spec.ts";
import type { JobId, RemoteCheck } from "../conversations.ts";
import { unlessDeclined } from "../shared/api-client.ts";
import type { Glab } from "./glab.ts";
import { apiPathOf, Commit, Job, MergeRequest, mergeRequestPath, Pipeline, Project } from "./shapes.ts";

/** GitLab nests child pipelines two deep. */
const DEEPEST_PIPELINE = 2;

/** The marks around the parts of a log that its page folds. */
const SECTION_MARK = /section_(start|end):\d+:\S+?\r/g;

const EXPLANATIONS: Record<string, string> = {
  canceled: "It was cancelled.",
  manual: "It waits for a person to start it.",
};

function stateOf({ status, allow_failure }: Pick<Job, "status" | "allow_failure">): RemoteCheck["state"] {
  if (status === "success" || status === "skipped") return "passing";
  if (status === "failed" || status === "canceled") return allow_failure ? "passing" : "failing";
  return status === "manual" && allow_failure ? "passing" : "pending";
}

/** A job that is run again gets a new id. */
const checkOf = (job: Job): RemoteCheck => ({
  id: `job-${job.id}`,
  name: job.name,
  state: stateOf(job),
  summary: [EXPLANATIONS[job.status], job.failure_reason?.replaceAll("_", " "), job.description]
    .filter(Boolean)
    .join("\n"),
});

/** A pipeline, and the API's path of the project that runs it. */
interface Located extends Pipeline {
  project: string;
}

/** The pipelines of one project, as checks. */
export class Pipelines {
  constructor(
    private readonly glab: Glab,
    private readonly repo: HostedRepo,
  ) {}

  async checksOn(commit: string, number?: number): Promise<{ checks: RemoteCheck[]; unreadable?: string }> {
    const checks = await this.#checksOn(commit, number).catch(unlessDeclined(403));
    if (checks) return { checks };
    // A project that has turned CI/CD off refuses in the same way.
    const { builds_access_level } = await this.glab.get(this.repo.host, apiPathOf(this.repo), Project);
    if (builds_access_level === "disabled") return { checks: [] };
    return { checks: [], unreadable: "The account or token that glab uses cannot read the project's pipelines." };
  }

  async logOf(jobId: JobId): Promise<string> {
    const job = typeof jobId === "number" ? `${apiPathOf(this.repo)}/jobs/${jobId}` : jobId;
    return (await this.glab.text(this.repo.host, `${job}/trace`)).replace(SECTION_MARK, "");
  }

  async #checksOn(commit: string, number?: number): Promise<RemoteCheck[]> {
    const head = number === undefined ? undefined : await this.#headPipeline(commit, number);
    const checks: RemoteCheck[] = [];
    for (const pipeline of head ? [head] : await this.#newestOn(commit))
      checks.push(...(await this.#checksIn(pipeline)));
    return checks;
  }

  /** The pipeline that decides a merge request. It may run in a fork, or on a trial merge of the commit. */
  async #headPipeline(commit: string, number: number): Promise<Located | undefined> {
    const { glab, repo } = this;
    const request = await glab.get(repo.host, mergeRequestPath(repo, number), MergeRequest);
    const head = request.head_pipeline;
    if (!head) return undefined;
    const project = head.project_id === request.target_project_id ? apiPathOf(repo) : `projects/${head.project_id}`;
    if (head.sha === commit) return { ...head, project };
    // Just after a push, it is still that of the commit before.
    const merge = await glab
      .get(repo.host, `${project}/repository/commits/${head.sha}`, Commit)
      .catch(unlessDeclined(404));
    return merge?.parent_ids.slice(1).includes(commit) ? { ...head, project } : undefined;
  }

  /** The newest pipeline counts for each ref. */
  async #newestOn(commit: string): Promise<Located[]> {
    const project = apiPathOf(this.repo);
    const all = await this.glab.all(this.repo.host, `${project}/pipelines?sha=${commit}`, Pipeline);
    const newest = new Map(all.toSorted((a, b) => a.id - b.id).map((pipeline) => [pipeline.ref, pipeline]));
    return [...newest.values()].map((pipeline) => ({ ...pipeline, project }));
  }

  async #checksIn(pipeline: Located, depth = 0): Promise<RemoteCheck[]> {
    const { glab, repo } = this;
    const { project, id } = pipeline;
    const jobs = await glab.all(repo.host, `${project}/pipelines/${id}/jobs`, Job);
    // A failed job may cancel the others.
    const hasFailure = jobs.some((job) => job.status === "failed" && !job.allow_failure);
    const checks: RemoteCheck[] = jobs
      .filter(({ status }) => !(hasFailure && status === "canceled"))
      .map((job) => ({ ...checkOf(job), jobId: project === apiPathOf(repo) ? job.id : `${project}/jobs/${job.id}` }));
    const triggers = await glab.all(repo.host, `${project}/pipelines/${id}/bridges`, Job);
    for (const trigger of triggers) checks.push(...(await this.#checksBehind(trigger, pipeline, depth)));
    if (depth === 0) checks.push(...(await this.#outsideChecks(pipeline, [...jobs, ...triggers])));

    const isExplained = checks.length > 0 && (stateOf(pipeline) === "passing" || !checks.every(isPassing));
    return isExplained ? checks : [...checks, await this.#asOneCheck(pipeline)];
  }

  /** The jobs of the pipeline that a job triggered, or that job itself if they cannot be seen or do not explain it. */
  async #checksBehind(trigger: Job, parent: Located, depth: number): Promise<RemoteCheck[]> {
    const [own, child] = [checkOf(trigger), trigger.downstream_pipeline];
    if (!child || trigger.allow_failure || depth >= DEEPEST_PIPELINE) return [own];
    const project = child.project_id === parent.project_id ? parent.project : `projects/${child.project_id}`;
    const checks = (await this.#checksIn({ ...child, project }, depth + 1).catch(unlessDeclined(403, 404))) ?? [];
    const named = checks.map((check) => ({ ...check, name: `${trigger.name}: ${check.name}` }));
    return checks.every(isPassing) ? [...named, own] : named;
  }

  /** What outside services reported. Only the commit's statuses list that, among the jobs of all its pipelines. */
  async #outsideChecks({ project, id, sha }: Located, jobs: Job[]): Promise<RemoteCheck[]> {
    const statuses = await this.glab.all(this.repo.host, `${project}/repository/commits/${sha}/statuses`, Job);
    const isOutside = (status: Job) => (status.pipeline_id ?? id) === id && !jobs.some((job) => job.id === status.id);
    return statuses.filter(isOutside).map(checkOf);
  }

  /** A pipeline that is queued or invalid has no job to show for it. */
  async #asOneCheck({ project, id }: Located): Promise<RemoteCheck> {
    const pipeline = await this.glab.get(this.repo.host, `${project}/pipelines/${id}`, Pipeline);
    const cause = pipeline.yaml_errors ? `Its configuration is not valid: ${pipeline.yaml_errors}` : undefined;
    const summary = [cause ?? EXPLANATIONS[pipeline.status], pipeline.web_url].filter(Boolean).join("\n");
    return { id: `pipeline-${id}`, name: "pipeline", state: stateOf(pipeline), summary };
  }
}

const isPassing = ({ state }: RemoteCheck) => state === "passing";
