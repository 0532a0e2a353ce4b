import { plainText, type Reply } from "../forge/exchange.ts";
import { Refusal } from "./exchange.ts";
import type { HostedRepo, Result } from "./hosted-repo.ts";
import { type Call, numbered, page, type RepoRoutes } from "./routing.ts";

const suiteOf = (run: number) => 1000 + run;

/** Of the checks with one name, GitHub lists the latest in each suite, and the latest status. */
function listedOn({ checks }: HostedRepo, commit: string) {
  const all = numbered(checks).filter((check) => check.commit === commit);
  return [...new Map(all.map((check) => [`${check.run ?? check.app}/${check.name}`, check])).values()];
}

const progressJson = (result: Result) =>
  result === "pending" ? { status: "in_progress", conclusion: null } : { status: "completed", conclusion: result };

function countedPage(field: string, items: object[], url: URL): Reply {
  const { body, ...reply } = page(items, url);
  return { ...reply, body: { total_count: items.length, [field]: body } };
}

/** A fine-grained token needs a permission for each kind of thing in a private repository. None covers checks. */
function demand({ repo, permissions }: Call, needed: "actions" | "statuses" | "checks"): void {
  if (!permissions || !repo.settings.private || permissions.some((permission) => permission === needed)) return;
  throw new Refusal(403, "Resource not accessible by personal access token");
}

/** Check runs, commit statuses and GitHub Actions. */
export const CHECK_ROUTES: RepoRoutes = {
  "GET /commits/:name/check-runs": (call) => {
    demand(call, "checks");
    const runs = listedOn(call.repo, call.name).filter(({ run, app }) => run || app);
    const shown = runs.map(({ id, name, result, run, app }) => ({
      id,
      name,
      ...progressJson(result),
      output: { title: null, summary: null, text: null },
      app: { slug: app ?? "github-actions" },
      check_suite: { id: suiteOf(run ?? 0) },
    }));
    return countedPage("check_runs", shown.reverse(), call.url);
  },

  "GET /commits/:name/status": (call) => {
    demand(call, "statuses");
    const statuses = listedOn(call.repo, call.name).filter(({ run, app }) => !run && !app);
    const shown = statuses.map(({ id, name, result }) => ({ id, context: name, state: result, description: null }));
    return countedPage("statuses", shown, call.url);
  },

  "GET /actions/runs": (call) => {
    demand(call, "actions");
    const { repo, url } = call;
    const wanted = url.searchParams.get("head_sha");
    const runs = numbered(repo.workflowRuns).filter(({ commit }) => !wanted || commit === wanted);
    const shown = runs.map(({ id, commit, workflow, event, result }) => ({
      id,
      name: workflow,
      path: `.github/workflows/${workflow}.yml`,
      workflow_id: repo.workflowRuns.findIndex((run) => run.workflow === workflow) + 1,
      event,
      head_sha: commit,
      check_suite_id: suiteOf(id),
      run_attempt: 1,
      html_url: `${repo.webUrl}/actions/runs/${id}`,
      ...progressJson(result),
    }));
    return countedPage("workflow_runs", shown.reverse(), url);
  },

  "GET /actions/runs/:number/jobs": (call) => {
    demand(call, "actions");
    const { repo, number, url } = call;
    const commit = repo.workflowRuns[number - 1]?.commit;
    if (!commit) throw Refusal.notFound();
    const jobs = listedOn(repo, commit).filter(({ run }) => run === number);
    const shown = jobs.map(({ id, name, result }) => ({ id, run_id: number, name, ...progressJson(result) }));
    return countedPage("jobs", shown, url);
  },

  // GitHub redirects to a file on another host, and gh follows.
  "GET /actions/jobs/:number/logs": (call): Reply => {
    demand(call, "actions");
    const { repo, number, url } = call;
    const log = repo.checks[number - 1]?.log;
    if (log === undefined) throw Refusal.notFound();
    if (!url.search) return { status: 302, headers: { location: `${url}?download` }, body: {} };
    return plainText(200, log);
  },
};
