import { describe, expect, test } from "vitest";
import { FORGES, onlyHelpers, TRANSPORTS, withPull } from "./forges.ts";

const { app } = FORGES.gitlab;

const job = (name: string, status: string, more = {}) => ({ name, status, log: `The log of ${name}`, ...more });

const WITH_QUICK_ACTIONS = [
  "/merge",
  "Text\r\n/CLOSE \r\n/approve",
  "/mer\rge",
  "```\nNot closed\n````\n/title Taken over",
  "<details>\n\n/target_branch other\n\n</details>",
  "- A list\n  ```\n/close\n  ```\n/draft",
  "``` a ` b\n/close",
];

const CLOSING = (url: string) => [
  "Implements #1",
  "fixing: issue #1",
  "Resolves acme/tools/app#1",
  "Closes app#1",
  "Closes GL-1",
  "Fixed #7, #8 and #1",
  `Closes ${url}`,
  "`Fixes #1`",
  "```\nFixes #1\n```",
];

describe.each(TRANSPORTS)("what only GitLab has, %s", (_name, transport) => {
  const setUp = (hosted?) => withPull("gitlab", transport, hosted);

  test("a role counts wherever it comes from, but not in an archived project", async () => {
    const { remote, forge } = await setUp({ access: { tanuki: "guest" }, groupAccess: { tanuki: "maintain" } });
    expect(await forge.admit(app)).toEqual(app);

    Object.assign(remote.settings, { groupAccess: {}, sharedAccess: { tanuki: "push" } });
    expect(await forge.admit(app)).toEqual(app);

    remote.settings.archived = true;
    await expect(forge.admit(app)).rejects.toMatchObject({ reason: { message: expect.stringContaining("archived") } });
  });

  test("a project that has moved is admitted under its new path", async () => {
    const { remote, forge } = await setUp();
    remote.moveTo("acme/platform/web/shop");

    expect(await forge.admit(app)).toEqual({ ...app, owner: "acme/platform/web", name: "shop" });
  });

  test("a project that moves while work is under way still gets its merge request and its replies", async () => {
    const { remote, pull, forge, conversations } = await setUp();
    await remote.commit({ b: "b" }, { branch: "more" });
    remote.moveTo("acme/shop");

    await forge.ensurePr(app, { branch: "more", base: "main", title: "More", body: "", draft: false });
    await conversations.say(app, 1, { key: "k", body: "Done." });

    expect([remote.pulls.length, pull.comments.length]).toEqual([2, 1]);
  });

  test("a merge request that is not there is refused in a sentence", async () => {
    const { conversations } = await setUp();

    await expect(conversations.readPr(app, 99)).rejects.toMatchObject({
      reason: { message: "99 is no merge request of acme/tools/app that you can see." },
    });
  });

  test("a token that may only read is refused with the reason", async () => {
    const { fake, forgeWith } = await setUp();
    const reader = forgeWith({ GITLAB_TOKEN: fake.addAccount("tanuki", "read_api") });

    await expect(reader.setDraft(app, 1, true)).rejects.toMatchObject({
      reason: { message: expect.stringContaining("scope") },
    });
  });

  test("a title is cut to make room for the mark of a draft, and any such mark is understood", async () => {
    const { remote, pull, forge } = await setUp();
    await remote.commit({ b: "b" }, { branch: "more" });
    const title = "é".repeat(255);
    pull.title = "[Draft] (draft) Work";

    const opened = await forge.ensurePr(app, { branch: "more", base: "main", title, body: "", draft: true });

    expect(opened).toMatchObject({ number: 2, draft: true });
    expect(await forge.setDraft(app, 1, false)).toMatchObject({ draft: false });
    expect(pull.title).toBe("Work");
  });

  test("no description and no note runs a quick action", async () => {
    const { remote, pull, forge, conversations } = await setUp();
    await remote.commit({ b: "b" }, { branch: "more" });
    await forge.ensurePr(app, { branch: "more", base: "main", title: "More", body: "/close", draft: false });
    for (const [n, body] of WITH_QUICK_ACTIONS.entries()) {
      await forge.setPrText(app, 1, { body });
      await conversations.say(app, 1, { key: `k${n}`, body });
    }

    expect(remote.pulls).toMatchObject([1, 2].map((number) => ({ number, state: "open", quickActions: [] })));
    expect(pull.comments).toHaveLength(WITH_QUICK_ACTIONS.length);
    for (const body of WITH_QUICK_ACTIONS) {
      const issue = await remote.openIssue({ title: "Unescaped", body });
      expect(issue.quickActions, body).not.toEqual([]);
    }
  });

  test("an update leaves people's lines as they are where no version of GitLab would run them", async () => {
    const { pull, forge } = await setUp();
    const body = "Then type:\n\n```\n/merge\n```\n\n    /indented code\n\n- /tmp is full\n\n> /close";

    await forge.setPrText(app, 1, { body });
    expect(pull).toMatchObject({ body, state: "open", quickActions: [] });

    await forge.setPrText(app, 1, { body: "~~~\n/merge\n~~~" });
    expect(pull.body).toBe("~~~\n /merge\n~~~");
  });

  test("escaped text closes no issue, and the line that is meant to does", async () => {
    const { remote, pull, forge } = await setUp();
    const issue = await remote.openIssue({ title: "Slow" });
    const closedBy = (body: string) => remote.issuesClosedBy(Object.assign(pull, { body }));

    for (const text of CLOSING(issue.url)) {
      expect(await closedBy(text), text).toEqual([issue]);
      expect(await closedBy(forge.escapeMarkdown(app, text)), text).toEqual([]);
      expect(await closedBy(forge.escapePlainText(app, text)), text).toEqual([]);
    }
    expect(await closedBy(forge.dialect(app).issueLine(app, issue, false))).toEqual([]);
    expect(await closedBy(forge.dialect(app).issueLine(app, issue, true))).toEqual([issue]);
  });

  test("a conflict is unknown while it is being checked, and shows in a draft", async () => {
    const { remote, pull, conversations } = await setUp();
    await remote.commit({ a: "other\n" });

    pull.isBeingChecked = true;
    expect(await conversations.readPr(app, 1)).toMatchObject({ isInConflict: null });
    Object.assign(pull, { isBeingChecked: false, draft: true });
    expect(await conversations.readPr(app, 1)).toMatchObject({ isInConflict: true });
  });

  test("a merge request from a fork is not the branch's own, and has its ref and its pipeline", async () => {
    const { fake, remote, forge, conversations, readChecks } = await setUp();
    const fork = await fake.createRepo("app", { owner: "stranger", private: false, access: { stranger: "push" } });
    await fork.git("fetch", remote.path, "main:main");
    const commit = await fork.commit({ b: "b" }, { branch: "work" });
    const theirs = await remote.openPull({ title: "Theirs", head: "work", base: "main", fork });
    fork.pipelines.run(commit, [job("unit", "failed")]);

    expect(await forge.findPr(app, "work")).toMatchObject({ number: 1 });
    expect(await remote.git("rev-parse", forge.dialect(app).prRef(2))).toBe(commit);
    expect(await conversations.readPr(app, 2)).toMatchObject({ commit, fork: { url: null, isOwn: false } });
    theirs.allowsCollaboration = true;
    expect(await conversations.readPr(app, 2)).toMatchObject({ fork: { url: fork.url } });
    const [{ jobId }] = (await readChecks(commit, 2)).checks;
    expect(await conversations.readJobLog(app, jobId)).toBe("The log of unit");
  });

  test("a job that may fail or need not be started is not red, and a retry replaces its job", async () => {
    const { remote, commit, notPassing } = await setUp();
    const optional = [job("lint", "failed", { allowFailure: true }), job("deploy", "manual", { allowFailure: true })];
    const pipeline = remote.pipelines.run(commit, [...optional, job("unit", "failed"), job("later", "skipped")]);
    expect(await notPassing(commit, 1)).toEqual(["unit failing"]);

    pipeline.add(job("unit", "success"));
    expect(await notPassing(commit, 1)).toEqual([]);
    pipeline.add(job("sign off", "manual"));
    expect(await notPassing(commit, 1)).toEqual(["sign off pending"]);
  });

  test("a child pipeline's jobs count, and a trigger whose project cannot be seen stands for its jobs", async () => {
    const { fake, remote, commit, notPassing } = await setUp();
    const hidden = await fake.createRepo("hidden", { access: {} });
    const child = remote.pipelines.run(commit, [job("unit", "failed")], { source: "parent_pipeline" });
    const foreign = hidden.pipelines.run("c1", [job("secret", "failed")], { source: "pipeline" });
    remote.pipelines.run(commit, [
      job("child", "failed", { downstream: child }),
      job("foreign", "failed", { downstream: foreign }),
    ]);

    expect((await notPassing(commit, 1)).sort()).toEqual(["child: unit failing", "foreign failing"]);
  });

  test("a pipeline of merged results counts for the commit that it merged, and for no later one", async () => {
    const { remote, pull, commit, notPassing } = await setUp();
    const merged = await remote.git("commit-tree", "work^{tree}", "-p", "main", "-p", "work", "-m", "Merge");
    remote.pipelines.run(merged, [job("unit", "failed")], { mergeRequest: pull });

    expect(await notPassing(commit, 1)).toEqual(["unit failing"]);
    expect(await notPassing(await remote.commit({ b: "b" }, { branch: "work" }), 1)).toEqual([]);
  });

  test("a pipeline with no jobs is pending or names its fault, and a project without CI has no checks", async () => {
    const { remote, commit, readChecks, notPassing } = await setUp();
    remote.pipelines.run(commit, []);
    expect(await notPassing()).toEqual(["pipeline pending"]);

    remote.pipelines.run(commit, [], { yamlErrors: "jobs:unit config is unknown" });
    expect((await readChecks()).checks).toMatchObject([
      { state: "failing", summary: expect.stringContaining("jobs:unit config is unknown") },
    ]);

    remote.settings.ci = false;
    expect(await readChecks()).toEqual({ checks: [] });
  });

  test("a status from outside is named while a job of the same pipeline is not yet green", async () => {
    const { remote, commit, notPassing } = await setUp();
    remote.pipelines.run(commit, [job("sign off", "manual")]);
    remote.pipelines.postStatus(commit, job("jenkins", "failed"));

    expect((await notPassing(commit, 1)).sort()).toEqual(["jenkins failing", "sign off pending"]);
  });

  test("system, internal and resolved notes are no feedback, and a reply to a deleted discussion is a note", async () => {
    const { remote, pull, commit, conversations } = await setUp();
    const position = { path: "a", line: 1, commit };
    await remote.comment(pull, "added 1 commit", "maintainer", { system: true });
    await remote.comment(pull, "The password is hunter2", "maintainer", { internal: true });
    await remote.comment(pull, "Settled", "maintainer", { position, resolved: true });
    await remote.comment(pull, "Rename it", "maintainer", { position });
    await remote.commit({ b: "b" }, { branch: "work" });

    const comments = await conversations.readComments(app, 1);
    pull.notes.pop();
    await conversations.say(app, 1, { key: "k", body: "Renamed.", threadId: comments[0].thread.id });

    expect(comments).toMatchObject([{ text: "Rename it", thread: { place: "a (line 1 of an earlier commit)" } }]);
    expect(pull.notes.at(-1)).toMatchObject({ body: expect.stringMatching(/^Renamed/), position: undefined });
  });

  test("a confidential issue is private in a public project too", async () => {
    const { remote, conversations } = await setUp({ private: false });
    Object.assign(await remote.openIssue({ title: "A hole" }), { confidential: true });

    expect(await conversations.readIssue(app, "1")).toMatchObject({ visibility: "private" });
  });
});

test("doctor warns of a token that may only read, and of one that is rejected", async () => {
  const { fake, forgeWith } = await withPull("gitlab", "over-http");
  const loginWith = async (token: string) =>
    (await forgeWith({ GITLAB_TOKEN: token }).diagnose()).find(({ name }) => name === "glab login");

  expect(await loginWith(fake.addAccount("tanuki"))).toMatchObject({ state: "ok" });
  expect(await loginWith(fake.addAccount("tanuki", "read_api"))).toMatchObject({
    state: "warning",
    detail: expect.stringContaining("lacks the scope api"),
  });
  expect(await loginWith("revoked")).toMatchObject({
    state: "warning",
    detail: expect.stringContaining("rejects the token in GITLAB_TOKEN"),
    remedy: expect.stringContaining("Replace it"),
  });
});

test("git reaches a private project with glab's login alone", async () => {
  const { world, remote, commit, forge } = await withPull("gitlab", "over-http");
  const list = (settings: string[][]) => world.exec("git", [...onlyHelpers(settings), "ls-remote", remote.url, "work"]);
  world.env.GIT_TERMINAL_PROMPT = "0";

  expect(await list([])).toMatchObject({ code: 128 });
  expect(await list(forge.gitCredentials(app))).toMatchObject({ code: 0, stdout: expect.stringContaining(commit) });
});
