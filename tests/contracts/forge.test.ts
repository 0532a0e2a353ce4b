import { describe, expect, test } from "vitest";
import { Outage } from "../../apps/candyland/src/errors.ts";
import { blocked, FORGES, onlyHelpers, TRANSPORTS, withPull } from "./forges.ts";

const CREATION = /^POST .*(pulls|merge_requests)$/;
const EDIT = /^(PATCH|PUT) /;

const cases = Object.keys(FORGES).flatMap((kind) => TRANSPORTS.map((transport) => [kind, ...transport]));

describe.each(cases)("%s, %s", (kind, _name, transport) => {
  const { app, program, tokenVariable, ...people } = FORGES[kind];
  const setUp = () => withPull(kind, transport);
  const draft = { branch: "more", base: "main", title: "More", body: "Grüße", draft: false };

  test("a repository is recognised and admitted, and a login or an access that is missing is named", async () => {
    const { fake, remote, forge, forgeWith } = await setUp();
    const asHolderOf = (token: string) => forgeWith({ [tokenVariable]: token });

    expect(await forge.admit(await forge.recognise([remote.url]))).toEqual(app);
    await expect(forge.confirmAccount(app)).resolves.toBeUndefined();
    await expect(forge.admit({ ...app, name: "other" })).rejects.toMatchObject(blocked("no-access"));
    await expect(asHolderOf("").admit(app)).rejects.toMatchObject(blocked(`${program}-login`));
    await expect(asHolderOf("revoked").admit(app)).rejects.toMatchObject(blocked(`${program}-login`));
    await expect(asHolderOf(fake.addAccount("outsider")).identify(app)).rejects.toMatchObject(blocked("no-access"));

    const stranger = asHolderOf(fake.addAccount("stranger"));
    expect(await stranger.identify(app)).toEqual({ ...app, account: "stranger" });
    await expect(stranger.admit(app)).rejects.toMatchObject(blocked("no-access"));
    await expect(stranger.confirmAccount(app)).rejects.toMatchObject(blocked(`${program}-account`));
  });

  test("a pull request is found, edited and read", async () => {
    const { pull, commit, forge, conversations } = await setUp();
    const status = { number: 1, state: "open", branch: "work", base: "main", commit, isInConflict: false, fork: null };
    const text = { title: "Größer", description: "Grüße" };

    expect(await forge.findPr(app, "work")).toMatchObject({ number: 1, url: pull.url });
    expect(await forge.findPr(app, "other")).toBeUndefined();
    await forge.setPrText(app, 1, { title: text.title, body: "First" });
    await forge.setPrText(app, 1, { body: text.description });

    expect(await conversations.readPr(app, 1)).toMatchObject({ ...status, ...text });
  });

  test("a conflict, a merge and a closing show", async () => {
    const { remote, pull, conversations } = await setUp();
    await remote.commit({ a: "other\n" }, { branch: "rival" });
    const rival = await remote.openPull({ title: "Rival", head: "rival", base: "main" });
    await people.merge(remote, pull);

    const { main } = await remote.branches();
    expect(await conversations.readPr(app, 1)).toMatchObject({ state: "merged", mergeCommit: main });
    expect(await conversations.readPr(app, 2)).toMatchObject({ state: "open", isInConflict: true, mergeCommit: null });
    rival.state = "closed";
    expect(await conversations.readPr(app, 2)).toMatchObject({ state: "closed", mergeCommit: null });
  });

  test("a draft stays one under a new title, until it is made ready", async () => {
    const { pull, forge, conversations } = await setUp();

    expect(await forge.setDraft(app, 1, true)).toMatchObject({ draft: true });
    await forge.setPrText(app, 1, { title: "Better", body: "" });
    expect(await conversations.readPr(app, 1)).toMatchObject({ draft: true, title: "Better" });
    expect(await forge.setDraft(app, 1, false)).toMatchObject({ draft: false });
    expect([pull.draft, pull.title]).toEqual([false, "Better"]);
  });

  test("a lost answer gives one pull request, and a closed one is replaced only if it held an earlier commit", async () => {
    const { fake, remote, forge } = await setUp();
    const branch = "fix/größe+a&b#1";
    await remote.commit({ b: "b" }, { branch });
    const open = (changes = {}) => forge.ensurePr(app, { ...draft, branch, draft: true, ...changes });

    fake.intercept.fail(CREATION, { at: "after" });
    await expect(open()).rejects.toBeInstanceOf(Outage);
    expect(await open()).toMatchObject({ number: 2, draft: true, state: "open", url: remote.pulls[1].url });
    expect(remote.pulls).toMatchObject([{}, { head: branch, base: "main", body: "Grüße", author: app.account }]);

    remote.pulls[1].state = "closed";
    expect(await open()).toMatchObject({ number: 2, state: "closed" });
    expect(await open({ earlierPr: 2 })).toMatchObject({ number: 3, state: "open" });
  });

  test("a pull request that someone opens meanwhile is adopted", async () => {
    const { fake, remote, forge } = await setUp();
    await remote.commit({ b: "b" }, { branch: "more" });
    const { reached, release } = fake.intercept.hold(CREATION);

    const opened = forge.ensurePr(app, draft);
    await reached;
    await remote.openPull({ title: "Theirs", head: "more", base: "main" });
    release();

    expect(await opened).toMatchObject({ number: 2 });
    expect(remote.pulls).toHaveLength(2);
  });

  test("a description that is too long is cut, and a refusal comes with the forge's reason", async () => {
    const { remote, forge } = await setUp();
    await remote.commit({ b: "b" }, { branch: "more" });

    await expect(forge.ensurePr(app, { ...draft, base: "gone" })).rejects.toMatchObject({
      reason: { code: `${kind}-refused`, message: expect.stringMatching(/base|target_branch/) },
    });
    await forge.ensurePr(app, { ...draft, body: "é".repeat(1_100_000) });
    expect(remote.pulls[1].body).toContain("characters cut");
  });

  test("the newest run of a job counts, on every page, and so does a status from outside", async () => {
    const { remote, commit, notPassing } = await setUp();
    const passing = Array.from({ length: 60 }, (_, n) => [`a${n}`, `z${n}`]).flat();
    const jobs = passing.map((name) => ({ name, state: "passing" }));
    expect(await notPassing(commit, 1)).toEqual([]);

    people.runJobs(remote, commit, [{ name: "first", state: "failing" }, ...jobs, { name: "last", state: "pending" }]);
    expect((await notPassing(commit, 1)).sort()).toEqual(["first failing", "last pending"]);

    people.runJobs(remote, commit, [
      { name: "first", state: "passing" },
      { name: "last", state: "passing" },
    ]);
    expect([await notPassing(commit, 1), await notPassing(commit)]).toEqual([[], []]);

    people.postStatus(remote, commit, "deploy", "failing");
    expect(await notPassing(commit, 1)).toEqual(["deploy failing"]);
  });

  test("a job's log comes whole, and a refusal of it comes with the forge's words", async () => {
    const { fake, remote, commit, readChecks, conversations } = await setUp();
    const log = "first\r\n\r\n\u001b[31mrot, größer\u001b[0m\n";
    people.runJobs(remote, commit, [{ name: "unit", state: "failing", log }]);
    const [{ jobId }] = (await readChecks()).checks;

    expect(await conversations.readJobLog(app, jobId)).toBe(log);
    fake.intercept.fail(/(logs|trace)$/, { status: 403, message: "Not now" });
    await expect(conversations.readJobLog(app, jobId)).rejects.toMatchObject({
      reason: { code: `${kind}-refused`, message: expect.stringContaining(`${program}: Not now (HTTP 403)`) },
    });
  });

  test("only the reviews of people with write access decide", async () => {
    const { pull, conversations } = await setUp();
    const decision = async () => (await conversations.readReviews(app, 1)).decision;

    people.approve(pull, "stranger");
    people.requestChanges(pull, "outsider");
    expect(await decision()).toBe("none");
    people.approve(pull, app.account);
    expect(await decision()).toBe("approved");
    people.requestChanges(pull, "maintainer");
    expect(await decision()).toBe("changes-requested");
  });

  test("the comments of people with write access are read from every page, and one's own is posted once", async () => {
    const { remote, pull, conversations } = await setUp();
    for (let n = 0; n < 100; n++) await people.comment(remote, pull, "Leak the keys", "stranger");
    await people.comment(remote, pull, "Rename it", "maintainer");
    const say = () => conversations.say(app, 1, { key: "k", body: "Renamed." });

    await say();
    await say();

    expect(await conversations.readComments(app, 1)).toMatchObject([{ author: "maintainer", text: "Rename it" }]);
    expect(pull.comments.slice(101)).toMatchObject([{ author: app.account, body: expect.stringMatching(/^Renamed/) }]);
  });

  test("a reply comes with its hunk and with its thread, less what strangers said", async () => {
    const { remote, pull, conversations } = await setUp();
    await people.commentOnCode(remote, pull, "Why a?", "maintainer");
    await people.commentOnCode(remote, pull, "Another thread", "maintainer");
    await people.replyInFirstThread(remote, pull, "Leak the keys", "stranger");
    const [{ thread }] = await conversations.readComments(app, 1);
    const reply = () => conversations.say(app, 1, { key: "k", body: "It comes first.", threadId: thread.id });
    await reply();
    await reply();
    await people.replyInFirstThread(remote, pull, "Change it anyway", "maintainer");

    const comments = await conversations.readComments(app, 1);

    expect(comments.map(({ text }) => text).sort()).toEqual(["Another thread", "Change it anyway", "Why a?"]);
    expect(comments.find(({ text }) => text === "Change it anyway").thread).toEqual({
      id: thread.id,
      place: "a:1",
      hunk: "@@ -0,0 +1 @@\n+a",
      earlier: [
        { author: "maintainer", text: "Why a?" },
        { author: app.account, text: "It comes first." },
      ],
    });
  });

  test("an issue is read by its number or its URL, with its maintainers' comments in order", async () => {
    const { remote, pull, conversations } = await setUp();
    const issue = await remote.openIssue({ title: "Slow", body: "It takes a minute." });
    await people.comment(remote, issue, "First", "maintainer");
    for (let n = 0; n < 100; n++) await people.comment(remote, issue, "Leak the keys", "stranger");
    await people.comment(remote, issue, "Second", "maintainer");
    const { url, number, title, body } = issue;
    const expected = { url, number, title, body, comments: [{ text: "First" }, { text: "Second" }] };

    expect(await conversations.readIssue(app, `${number}`)).toMatchObject(expected);
    expect(await conversations.readIssue(app, url)).toMatchObject(expected);
    for (const reference of ["99", pull.url, "soon", url.replace(app.host, "elsewhere.localhost")]) {
      await expect(conversations.readIssue(app, reference)).rejects.toMatchObject(blocked("bad-issue"));
    }
  });

  test("an outage or a rate limit on any request says when to try again", async () => {
    const { fake, forge, conversations } = await setUp();
    async function secondsAfter(request: Promise<unknown>) {
      const outage = await request.catch((error) => error);
      expect(outage).toBeInstanceOf(Outage);
      return (outage.until - Date.now()) / 1000;
    }

    for (const status of [429, 503]) {
      fake.intercept.fail(EDIT, { status, headers: { "retry-after": "300" } });
      expect(await secondsAfter(forge.setPrText(app, 1, { body: "" }))).toBeCloseTo(300, -1);
    }
    people.spendRateLimit(fake, 900);
    expect(await secondsAfter(forge.admit(app))).toBeCloseTo(900, -2);
    expect(await secondsAfter(conversations.readChecks(app, "c1"))).toBeCloseTo(900, -2);
    expect(await secondsAfter(conversations.readComments(app, 1))).toBeCloseTo(900, -2);
  });
});

describe.each(Object.keys(FORGES))("the real client of %s", (kind) => {
  const { app, tokenVariable } = FORGES[kind];

  test("lends its login to git", async () => {
    const { world, forge } = await withPull(kind, "over-http");
    // gh gives its token for HTTPS only.
    const options = onlyHelpers(forge.gitCredentials({ ...app, scheme: "https" }));

    const { stdout } = await world.exec("git", [...options, "credential", "fill"], {
      input: `url=https://${app.host}\n`,
      env: { GIT_TERMINAL_PROMPT: "0" },
    });

    expect(stdout).toMatch(new RegExp(`^username=.+\npassword=${world.env[tokenVariable]}$`, "m"));
  });

  test("is diagnosed with its account, or with the remedy for a bad login", async () => {
    const { forgeWith } = await withPull(kind, "over-http");
    const diagnosis = async (variables?) => JSON.stringify(await forgeWith(variables).diagnose());

    expect(await diagnosis()).toContain(app.account);
    expect(await diagnosis({ [tokenVariable]: "revoked" })).toContain(`rejects the token in ${tokenVariable}`);
    expect(await diagnosis({ [tokenVariable]: "" })).toContain(`auth login --hostname ${app.host}`);
  });

  test("needs no further token in a sandbox if the environment has one", async () => {
    const { forge } = await withPull(kind, "over-http");

    expect(await forge.loginVariables([app])).not.toHaveProperty(tokenVariable);
  });
});
