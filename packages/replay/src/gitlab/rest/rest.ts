import { z } from "zod";
import { conditional, created, ok, type RawRequest, type Reply } from "../../forge/exchange.ts";
import { findRoute } from "../../forge/routing.ts";
import { type Account, found, Refusal } from "../exchange.ts";
import type { Instance } from "../instance.ts";
import type { Project } from "../project.ts";
import { MERGE_REQUEST_ROUTES, mergeRequestOf } from "./merge-requests.ts";
import { noteRoutes } from "./notes.ts";
import { PIPELINE_ROUTES } from "./pipelines.ts";
import type { Call, ProjectRoutes } from "./routing.ts";
import { issueJson, projectJson, userJson } from "./shapes.ts";

export const API_PATH = "/api/v4";

const NewIssue = z.object({ title: z.string().min(1), description: z.string().optional() });

const issueOf = ({ project, number }: Call) => found(project.issues[number - 1]);

const PROJECT_ROUTES: ProjectRoutes = {
  ...MERGE_REQUEST_ROUTES,
  ...PIPELINE_ROUTES,
  ...noteRoutes("/merge_requests/:number", mergeRequestOf),
  ...noteRoutes("/issues/:number", issueOf),
  "GET /": ({ project, login }) => ok(projectJson(project, login)),

  "GET /members/all/:number": ({ project, number }) => {
    const login = found(project.instance.loginOf(number));
    const level = project.accessLevel(login);
    if (level === 0) throw Refusal.notFound();
    return ok({ ...userJson(project.instance, login), access_level: level });
  },

  "GET /repository/commits/:name": async ({ project, name }) => {
    const line = await project
      .git("log", "-1", "--format=%H %P", "--end-of-options", name, "--")
      .catch(() => undefined);
    const [id, ...parents] = found(line, "Commit").trim().split(" ");
    return ok({ id, parent_ids: parents });
  },

  "GET /issues/:number": (call) => ok(issueJson(call.project, issueOf(call))),
  "POST /issues": async ({ project, login, input }) => {
    const { title, description } = input(NewIssue);
    return created(issueJson(project, await project.openIssue({ title, body: description, author: login })));
  },
};

export async function serveRest(
  request: RawRequest,
  { login, scope }: Account,
  instance: Instance<Project>,
): Promise<Reply> {
  const { method, url } = request;
  const path = url.pathname.slice(API_PATH.length);
  if (method !== "GET" && scope !== "api") throw new Refusal(403, { error: "insufficient_scope" });
  if (method === "GET" && path === "/user") return conditional(request, ok(userJson(instance, login)));
  if (method === "GET" && path === "/personal_access_tokens/self")
    return ok({ active: true, revoked: false, scopes: [scope], user_id: instance.userId(login) });

  // A project's path is one segment, so one whose slashes are not encoded matches no route.
  const [, encoded, rest = ""] = /^\/projects\/([^/]+)(\/.+)?$/.exec(path) ?? [];
  const route = findRoute(PROJECT_ROUTES, `${method} ${rest || "/"}`);
  if (!encoded || !route) throw new Refusal(404, { error: "404 Not Found" });
  const name = decodeURIComponent(encoded);
  const project = instance.findProject(name);
  if (!project?.isVisibleTo(login)) throw Refusal.notFound("Project");
  if (project.formerNames.includes(name)) return movedTo(project, request, rest);
  if (method !== "GET" && project.settings.archived) throw Refusal.forbidden();

  const reply = await route.serve({ ...route, project, login, url, input: (schema) => inputOf(request, schema) });
  return conditional(request, reply);
}

function movedTo({ id }: Project, { method, url }: RawRequest, rest: string): Reply {
  if (method !== "GET") throw new Refusal(405, { message: "Non GET methods are not allowed for moved projects" });
  return {
    status: 301,
    headers: { location: `${url.origin}${API_PATH}/projects/${id}${rest}${url.search}` },
    body: {},
  };
}

/** `glab api --input` sends no content type unless it is told to, and GitLab then reads no JSON. */
function inputOf<T>({ headers, body }: RawRequest, schema: z.ZodType<T>): T {
  if (!headers["content-type"]?.startsWith("application/json")) {
    throw new Refusal(415, { error: `The provided content-type '${headers["content-type"] ?? ""}' is not supported.` });
  }
  const parsed = schema.safeParse(JSON.parse(body.toString() || "{}"));
  if (parsed.success) return parsed.data;
  throw new Refusal(400, { error: parsed.error.issues.map(({ path }) => `${path.join(".")} is invalid`).join(", ") });
}
