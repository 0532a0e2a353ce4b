import { ok, plainText, type Reply } from "../../forge/exchange.ts";
import { found, Refusal } from "../exchange.ts";
import type { Job, Pipeline } from "../pipelines.ts";
import { type Call, filtered, type ProjectRoutes, page } from "./routing.ts";
import { jobJson, pipelineJson, statusJson } from "./shapes.ts";

function pipelinesOf({ project }: Call): Pipeline[] {
  if (!project.settings.ci) throw Refusal.forbidden();
  return project.pipelines.all;
}

const pipelineOf = (call: Call) => found(pipelinesOf(call).find(({ id }) => id === call.number));

/** The newest is first. */
function jobsPage(call: Call, kind: Job["kind"]): Reply {
  const pipeline = pipelineOf(call);
  const jobs = call.url.searchParams.get("include_retried") === "true" ? pipeline.jobs : pipeline.latestJobs;
  const shown = jobs.filter((job) => job.kind === kind).map((job) => jobJson(pipeline, job));
  shown.sort((a, b) => b.id - a.id);
  return page(shown, call.url);
}

export const PIPELINE_ROUTES: ProjectRoutes = {
  // Child pipelines are listed only when their source is asked for.
  "GET /pipelines": (call) => {
    const { url } = call;
    const listed = pipelinesOf(call).filter(
      ({ source }) => source !== "parent_pipeline" || url.searchParams.has("source"),
    );
    return page(filtered(listed.map(pipelineJson), url, ["sha", "ref", "source", "status"]), url);
  },

  "GET /pipelines/:number": (call) => {
    const pipeline = pipelineOf(call);
    return ok({ ...pipelineJson(pipeline), yaml_errors: pipeline.options.yamlErrors ?? null });
  },

  "GET /pipelines/:number/jobs": (call) => jobsPage(call, "build"),
  "GET /pipelines/:number/bridges": (call) => jobsPage(call, "bridge"),

  "GET /jobs/:number/trace": (call) => {
    const jobs = pipelinesOf(call).flatMap((pipeline) => pipeline.jobs);
    return plainText(200, found(jobs.find(({ id, kind }) => id === call.number && kind === "build")).log ?? "");
  },

  // GitLab's own jobs are commit statuses too.
  "GET /repository/commits/:name/statuses": (call) => {
    const pipelines = pipelinesOf(call).filter(({ commit }) => commit === call.name);
    const statuses = pipelines.flatMap((pipeline) => pipeline.latestJobs.map((job) => statusJson(pipeline, job)));
    statuses.sort((a, b) => a.id - b.id);
    return page(filtered(statuses, call.url, ["name", "ref"]), call.url);
  },
};
