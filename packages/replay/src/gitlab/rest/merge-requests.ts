import { z } from "zod";
import { created, ok } from "../../forge/exchange.ts";
import { gitOutput } from "../../git.ts";
import { found, Refusal } from "../exchange.ts";
import type { MergeRequest } from "../issuables.ts";
import type { Project } from "../project.ts";
import { type Call, filtered, type ProjectRoutes, page } from "./routing.ts";
import { issueJson, mergeRequestJson, pipelineJson, userJson } from "./shapes.ts";

const Text = z.object({ title: z.string().min(1), description: z.string().optional() });
const NewMergeRequest = Text.extend({ source_branch: z.string(), target_branch: z.string() });
const Edit = Text.extend({ target_branch: z.string(), state_event: z.enum(["close", "reopen"]) }).partial();

export const mergeRequestOf = ({ project, number }: Call) => found(project.pulls[number - 1]);

async function detailed(project: Project, pull: MergeRequest, isBeingChecked?: boolean) {
  const json = await mergeRequestJson(project, pull, isBeingChecked);
  const pipeline = project.instance.projects
    .filter((other) => other === project || other === pull.fork)
    .flatMap(({ pipelines }) => pipelines.all)
    .filter(({ source }) => source !== "parent_pipeline")
    .find(({ commit, options }) => commit === json.sha || options.mergeRequest === pull);
  return { ...json, head_pipeline: pipeline ? pipelineJson(pipeline) : null };
}

async function diffsOf(project: Project, { base, ref }: MergeRequest) {
  const diff = (...args: string[]) => gitOutput(project.path, project.env, "diff", `${base}...${ref}`, ...args);
  const paths = (await diff("--name-only", "--no-renames", "-z")).split("\0").filter(Boolean);
  const hunksOf = async (path: string) => /^@@.*/ms.exec(await diff("--", path))?.[0] ?? "";
  return Promise.all(paths.map(async (path) => ({ old_path: path, new_path: path, diff: await hunksOf(path) })));
}

export const MERGE_REQUEST_ROUTES: ProjectRoutes = {
  "GET /merge_requests": async ({ project, url }) => {
    const state = url.searchParams.get("state") ?? "all";
    const newestFirst = await Promise.all(project.pulls.toReversed().map((pull) => mergeRequestJson(project, pull)));
    const inState = newestFirst.filter((pull) => state === "all" || pull.state === state);
    return page(filtered(inState, url, ["source_branch", "target_branch"]), url);
  },

  // Whether it can be merged is worked out after the answer.
  "POST /merge_requests": async ({ project, login, input }) => {
    if (!project.takesPushesFrom(login)) throw Refusal.forbidden();
    const { title, description: body, source_branch: head, target_branch: base } = input(NewMergeRequest);
    return created(await detailed(project, await project.openPull({ title, body, head, base, author: login }), true));
  },

  "GET /merge_requests/:number": async (call) => ok(await detailed(call.project, mergeRequestOf(call))),

  "PUT /merge_requests/:number": async (call) => {
    const { project, login, input } = call;
    const pull = mergeRequestOf(call);
    if (login !== pull.author && !project.takesPushesFrom(login)) throw Refusal.forbidden();
    const { title, description, target_branch: base = pull.base, state_event: event } = input(Edit);
    await project.edit(Object.assign(pull, { base }), { title, body: description }, login);
    if (event && !pull.merged) pull.state = event === "close" ? "closed" : "open";
    return ok(await detailed(project, pull));
  },

  "GET /merge_requests/:number/diffs": async (call) =>
    page(await diffsOf(call.project, mergeRequestOf(call)), call.url),

  "GET /merge_requests/:number/closes_issues": async (call) => {
    const issues = await call.project.issuesClosedBy(mergeRequestOf(call));
    const shown = issues.map((issue) => issueJson(call.project, issue));
    return page(shown, call.url);
  },

  // Where no rule asks for an approval, GitLab calls a merge request approved that nobody has looked at.
  "GET /merge_requests/:number/approvals": (call) => {
    const users = mergeRequestOf(call).approvers.map((login) => ({ user: userJson(call.project.instance, login) }));
    return ok({ approved: true, approvals_required: 0, approvals_left: 0, approved_by: users });
  },

  "GET /merge_requests/:number/reviewers": (call) => {
    const { reviewers, createdAt } = mergeRequestOf(call);
    const shown = Object.entries(reviewers).map(([login, state]) => ({
      user: userJson(call.project.instance, login),
      state,
      created_at: createdAt,
    }));
    return page(shown, call.url);
  },
};
