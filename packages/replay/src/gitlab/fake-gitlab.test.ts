import { join } from "node:path";
import { run } from "@candyland/process";
import { expect, onTestFinished, test } from "vitest";
import { tempFolder } from "../fixtures/standalone-agent.ts";
import { cleanEnvironment, FakeGitLab } from "../index.ts";

const APP = "projects/acme%2Ftools%2Fapp";

/** A private project with a commit on `feature`. */
async function setUp() {
  const folder = tempFolder();
  const base = cleanEnvironment(folder);
  const gitlab = await FakeGitLab.start(join(folder, "gitlab"), base.HOME);
  onTestFinished(() => gitlab.close());
  const project = await gitlab.createRepo("app", { access: { tanuki: "push", stranger: "read" } });
  await project.commit({ "README.md": "# App\n" });
  await project.commit({ "a.txt": "a\n" }, { branch: "feature", message: "Add a\n\nFixes #2" });

  const exec = (program, args, token = gitlab.env.GITLAB_TOKEN) =>
    run(program, args, { cwd: folder, env: { ...base, ...gitlab.env, GITLAB_TOKEN: token }, timeoutMs: 30_000 });
  const glab = (args, token?) => exec("glab", ["api", "--hostname", project.host, ...args], token);
  const api = async (path, fields = {}, token?) => {
    const flags = Object.entries(fields).flatMap((field) => ["--raw-field", field.join("=")]);
    return JSON.parse((await glab([path, ...flags], token)).stdout);
  };
  const open = (fields = {}) =>
    api(`${APP}/merge_requests`, { title: "Add a", source_branch: "feature", target_branch: "main", ...fields });
  return { gitlab, project, exec, glab, api, open };
}

test("merge requests are refused for GitLab's reasons", async () => {
  const { project, api, open } = await setUp();

  expect(await api("projects/acme/tools/app")).toEqual({ error: "404 Not Found" });
  expect(await open({ source_branch: "gone" })).toEqual({ message: { source_branch: ["does not exist"] } });
  expect(await open({ title: "x".repeat(256) })).toMatchObject({ message: { title: [expect.stringMatching(/long/)] } });
  expect(await open({ title: "Draft: Add a" })).toMatchObject({
    iid: 1,
    draft: true,
    detailed_merge_status: "checking",
  });
  expect(await open()).toEqual({ message: ["Another open merge request already exists for this source branch: !1"] });
  expect(project.pulls).toHaveLength(1);
});

test("a quick action outside a code block is carried out with its author's rights, and a merge closes issues", async () => {
  const { gitlab, project, api, open } = await setUp();
  for (const title of ["One", "Two", "Three"]) await project.openIssue({ title });
  const say = (body, token?) => api(`${APP}/merge_requests/1/notes`, { body }, token);

  const opened = await open({ description: "Implements #1, unlike #3\n/title Taken over" });
  expect(opened).toMatchObject({ title: "Taken over", description: "Implements #1, unlike #3" });
  expect(await say("```\n/merge\n```\nSee /merge")).toMatchObject({ body: "```\n/merge\n```\nSee /merge" });
  await say("/merge", gitlab.addAccount("stranger"));
  expect(await api(`${APP}/merge_requests/1`)).toMatchObject({ state: "opened" });
  await say("/merge");

  expect(await api(`${APP}/merge_requests/1`)).toMatchObject({ state: "merged" });
  expect(await project.files("main")).toHaveProperty(["a.txt"]);
  expect(project.issues.map(({ state }) => state)).toEqual(["closed", "closed", "open"]);
});

test("lists are paged, an unchanged answer is left out, and requests are limited", async () => {
  const { gitlab, project, glab, api } = await setUp();
  const issue = await project.openIssue({ title: "Bug" });
  for (let n = 1; n <= 25; n++) await project.comment(issue, `Note ${n}`);
  const notes = `${APP}/issues/1/notes`;

  const { stdout } = await glab(["--include", notes]);
  expect(stdout).toMatch(/X-Next-Page: 2\r.*X-Total: 25\r/s);
  expect(await api(`${notes}?page=2`)).toMatchObject([5, 4, 3, 2, 1].map((n) => ({ body: `Note ${n}` })));
  const etag = /^Etag: (.*)\r/m.exec(stdout)[1];
  expect((await glab([notes, "--header", `If-None-Match: ${etag}`])).stderr).toContain("HTTP 304");

  gitlab.limitRate(1, 600);
  expect((await glab(["--include", "user"])).stdout).toMatch(/200 OK.*Ratelimit-Remaining: 0/s);
  expect((await glab(["--include", "user"])).stdout).toMatch(/429 Too Many.*Retry-After: \d+.*Retry later/s);
});

test("git gets only the access that its account was given, and a merge request's ref follows its branch", async () => {
  const { gitlab, project, exec, open } = await setUp();
  await open();
  const commit = await project.commit({ "b.txt": "b\n" }, { branch: "feature" });
  const [stranger, outsider] = ["stranger", "outsider"].map((login) => gitlab.addAccount(login));

  expect((await exec("git", ["clone", project.url], outsider)).stderr).toContain("could not be found");
  await exec("git", ["clone", project.url], stranger);
  const push = ["-C", "app", "push", "origin", "main:other"];
  expect((await exec("git", push, stranger)).stderr).toContain("not allowed to push");
  expect(await exec("git", push)).toMatchObject({ code: 0 });
  expect((await exec("git", ["ls-remote", project.url, "refs/merge-requests/1/head"])).stdout).toContain(commit);
});
