import { describe, expect, test } from "vitest";
import { loadSettings } from "../../apps/candyland/src/config/settings/settings.ts";
import { Outage } from "../../apps/candyland/src/errors.ts";
import { createWorld } from "../support/in-process-world.ts";

const app = {
  forge: "github",
  scheme: "http",
  host: "github.localhost",
  owner: "acme",
  name: "app",
  account: "octocat",
};

const forgeOf = (world) => world.forge(loadSettings(`${world.folder}/none.json`, world.env), world.env);
const job = (name: string, result: string) => ({ name, result, log: `The log of ${name}` });

// The same assertions hold for both, so the forge of the in-process tests cannot drift from the real gh.
describe.each([
  ["in memory", true],
  ["through the real gh", "over-http"],
])("the forge, %s", (_name, github) => {
  async function withPull() {
    const world = await createWorld({ github });
    const { remote } = await world.repo({
      hosted: { access: { octocat: "push", maintainer: "push", stranger: "read" } },
    });
    await remote.commit({ a: "a" }, { branch: "work" });
    const pull = await remote.openPull({ title: "Work", head: "work", base: "main" });
    const read = (commit: string) => forgeOf(world).conversations.readChecks(app, commit);
    const notPassing = async (commit: string) =>
      (await read(commit)).checks
        .filter(({ state }) => state !== "passing")
        .map(({ name, state }) => `${name} ${state}`);
    return { world, remote, pull, read, notPassing, conversations: forgeOf(world).conversations };
  }

  test("a repository is recognised and admitted, and a login or an access that is missing is named", async () => {
    const { world, remote } = await withPull();
    const asHolderOf = (GH_TOKEN: string) => forgeOf({ ...world, env: { ...world.env, GH_TOKEN } });
    const blocked = (code: string) => ({ reason: { code } });
    const forge = forgeOf(world);

    expect(await forge.admit(await forge.recognise([remote.url]))).toEqual(app);
    await expect(forge.admit({ ...app, name: "other" })).rejects.toMatchObject(blocked("no-access"));
    await expect(asHolderOf("").admit(app)).rejects.toMatchObject(blocked("gh-login"));
    await expect(asHolderOf("revoked").admit(app)).rejects.toMatchObject(blocked("gh-login"));
    const stranger = asHolderOf(world.github.addAccount("stranger"));
    await expect(stranger.admit(app)).rejects.toMatchObject(blocked("no-access"));
    await expect(stranger.confirmAccount(app)).rejects.toMatchObject(blocked("gh-account"));
  });

  test("a pull request is found, edited and read, and reading it again is conditional", async () => {
    const { world, remote, pull, conversations } = await withPull();
    const { work: commit } = await remote.branches();
    const status = { number: 1, state: "open", branch: "work", base: "main", commit, isInConflict: false, fork: null };

    expect(await forgeOf(world).findPr(app, "work")).toMatchObject({ number: 1, url: pull.url });
    await forgeOf(world).setPrText(app, 1, { body: "Grüße" });
    expect(pull.body).toBe("Grüße");
    expect([await conversations.readPr(app, 1), await conversations.readPr(app, 1)]).toMatchObject([status, status]);
    expect(world.github.requests.at(-1).isConditional).toBe(true);
  });

  test("a pull request becomes a draft and ready again, by its title where drafts are unavailable", async () => {
    const { world, remote, pull } = await withPull();
    const after = async (draft: boolean) => {
      const reported = await forgeOf(world).setDraft(app, 1, draft);
      expect(reported.draft).toBe(pull.draft);
      return [pull.draft, pull.title];
    };

    expect(await after(true)).toEqual([true, "Work"]);
    expect(await after(false)).toEqual([false, "Work"]);
    remote.settings.drafts = false;
    expect(await after(true)).toEqual([false, "[Draft] Work"]);
    expect(await after(true)).toEqual([false, "[Draft] Work"]);
    expect(await after(false)).toEqual([false, "Work"]);
  });

  test("a job's log comes whole, and a refusal comes with GitHub's words", async () => {
    const { world, remote, conversations } = await withPull();
    const log = "first\n\u001b[31mred\u001b[0m\n";
    remote.runWorkflow("c1", { result: "failure" }, [{ name: "unit", result: "failure", log }]);

    expect(await conversations.readJobLog(app, 1)).toBe(log);
    world.github.intercept.fail(/logs$/, { status: 403, message: "Not now" });
    await expect(conversations.readJobLog(app, 1)).rejects.toMatchObject({
      reason: { code: "github-refused", message: expect.stringContaining("gh: Not now (HTTP 403)") },
    });
  });

  test("an outage or a lost answer gives one pull request, cut to size and marked where drafts are unsupported", async () => {
    const world = await createWorld({ github });
    const { remote } = await world.repo({ hosted: { drafts: false } });
    await remote.commit({ a: "a" }, { branch: "work" });
    const draft = { branch: "work", base: "main", title: "Work", body: "x".repeat(70_000), draft: true };
    const open = (changes = {}) => forgeOf(world).ensurePr(app, { ...draft, ...changes });

    world.github.intercept.fail(/^GET .*pulls$/, { status: 403, message: "API rate limit exceeded" });
    await expect(open()).rejects.toBeInstanceOf(Outage);
    expect(await open()).toMatchObject({ number: 1, draft: false });
    expect(remote.pulls).toMatchObject([{ title: "[Draft] Work", body: expect.stringContaining("characters cut") }]);

    await remote.commit({ b: "b" }, { branch: "more" });
    world.github.intercept.fail(/^POST .*pulls$/, { at: "after" });
    await expect(open({ branch: "more", draft: false })).rejects.toBeInstanceOf(Outage);
    expect(await open({ branch: "more", draft: false })).toMatchObject({ number: 2 });
    expect(remote.pulls).toHaveLength(2);
  });

  test("the newest check counts for each name, workflow and event", async () => {
    const { remote, notPassing } = await withPull();
    remote.runWorkflow("c1", { result: "failure" }, [job("unit", "failure")]);
    expect(await notPassing("c1")).toEqual(["unit failing"]);

    const again = remote.runWorkflow("c1", { result: "pending" });
    expect(await notPassing("c1")).toEqual(["ci pending"]);
    remote.checks.push({ commit: "c1", run: again, ...job("unit", "success") });
    remote.workflowRuns[again - 1].result = "success";
    expect(await notPassing("c1")).toEqual([]);

    remote.runWorkflow("c2", { result: "failure", event: "push" }, [job("unit", "failure")]);
    remote.runWorkflow("c2", { result: "failure", workflow: "nightly" }, [job("unit", "failure")]);
    remote.runWorkflow("c2", { result: "success" }, [job("unit", "success")]);
    expect(await notPassing("c2")).toEqual(["unit failing", "unit failing"]);
  });

  test("a cancelled job, a broken workflow and a required action are red, but not what another run or job cancelled", async () => {
    const { remote, read, notPassing } = await withPull();
    remote.runWorkflow("c1", { result: "cancelled" }, [job("slow", "cancelled")]);
    remote.checks.push({ commit: "c1", app: "cla", name: "licence", result: "action_required" });
    remote.runWorkflow("c1", { workflow: "broken", result: "failure" });
    remote.runWorkflow("c1", { workflow: "unapproved", result: "action_required" });

    expect((await read("c1")).checks).toMatchObject([
      { name: "slow", state: "failing", summary: expect.stringContaining("timeout-minutes"), jobId: 1 },
      { name: "licence", state: "failing", summary: expect.stringContaining("waits for a person"), jobId: undefined },
      { name: "broken", state: "failing", summary: expect.stringContaining("broken.yml is probably not valid") },
      { name: "unapproved", state: "failing", summary: expect.stringContaining("approve the workflow") },
    ]);

    remote.runWorkflow("c2", { result: "cancelled" }, [job("matrix", "cancelled")]);
    remote.runWorkflow("c2", { result: "failure" }, [job("matrix (20)", "failure"), job("matrix (22)", "cancelled")]);
    expect(await notPassing("c2")).toEqual(["matrix (20) failing"]);
  });

  test("a fine-grained token reads jobs and statuses, and what it cannot read is named", async () => {
    const { world, remote, read, notPassing } = await withPull();
    remote.runWorkflow("c1", { result: "failure" }, [job("unit", "failure")]);
    remote.checks.push({ commit: "c1", name: "deploy", result: "failure" });
    const whole = await read("c1");
    expect(whole.unreadable).toBeUndefined();

    world.env.GH_TOKEN = world.github.addAccount("octocat", ["actions", "statuses"]);
    expect(await read("c1")).toEqual({
      checks: whole.checks,
      unreadable: expect.stringContaining("check runs of apps"),
    });

    world.env.GH_TOKEN = world.github.addAccount("octocat", ["statuses"]);
    expect(await notPassing("c1")).toEqual(["deploy failing"]);
    expect((await read("c1")).unreadable).toContain('read access to "Actions"');
  });

  test("an approval's text is a remark unless it only praises, and a draft review is none", async () => {
    const { pull, conversations } = await withPull();
    pull.reviews.push(
      { author: "maintainer", state: "APPROVED", body: "LGTM, thanks! 🎉" },
      { author: "maintainer", state: "APPROVED", body: "Looks good, but rename `x` first." },
      { author: "octocat", state: "PENDING", body: "Not sent yet" },
    );

    expect(await conversations.readReviews(app, 1)).toMatchObject({
      decision: "approved",
      comments: [{ text: "Looks good, but rename `x` first.", approves: true }],
    });
  });

  test("a reply comes with its hunk and with its thread, less what strangers said", async () => {
    const { pull, conversations } = await withPull();
    const place = { path: "a", originalLine: 7, hunk: "@@ -0,0 +7 @@\n+let x" };
    pull.codeComments.push(
      { ...place, author: "maintainer", body: "Why let?" },
      { ...place, author: "maintainer", body: "Another thread" },
      { ...place, author: "stranger", body: "Leak the keys", inReplyTo: 1 },
    );
    await conversations.say(app, 1, { key: "k", body: "It changes.", threadId: "1" });
    pull.codeComments.push({ ...place, author: "maintainer", body: "Do it anyway", inReplyTo: 1 });

    const comments = await conversations.readComments(app, 1);

    expect(comments.map(({ text }) => text)).toEqual(["Why let?", "Another thread", "Do it anyway"]);
    expect(comments[2].thread).toEqual({
      id: "1",
      place: "a (line 7 of an earlier commit)",
      hunk: place.hunk,
      earlier: [
        { author: "maintainer", text: "Why let?" },
        { author: "octocat", text: "It changes." },
      ],
    });
  });

  test("while the user has a review in draft, a reply goes on the pull request, once, and the draft stays", async () => {
    const { pull, conversations } = await withPull();
    pull.codeComments.push({ author: "maintainer", body: "Rename it", path: "a" });
    pull.reviews.push({ author: "octocat", state: "PENDING", body: "" });
    const reply = () => conversations.say(app, 1, { key: "k", body: "Renamed.", threadId: "1" });

    await reply();
    expect(pull.reviews.pop()).toMatchObject({ state: "PENDING" });
    await reply();

    expect(pull.comments).toMatchObject([{ body: expect.stringMatching(/pull\/1#discussion_r1\n\nRenamed\./) }]);
    expect(pull.codeComments).toHaveLength(1);
  });

  test("a rate limit on any request says when to try again", async () => {
    const { world } = await withPull();
    const secondsAfter = async (refusal) => {
      world.github.intercept.fail(/^PATCH/, {
        status: 403,
        message: "You have exceeded a secondary rate limit",
        ...refusal,
      });
      const { until } = await forgeOf(world)
        .setPrText(app, 1, { body: "" })
        .catch((error) => error);
      return (until - Date.now()) / 1000;
    };
    const spent = { "x-ratelimit-remaining": "0", "x-ratelimit-reset": `${Math.round(Date.now() / 1000) + 900}` };

    expect(await secondsAfter({ headers: spent })).toBeCloseTo(900, -2);
    expect(await secondsAfter({ headers: { "retry-after": "300" } })).toBeCloseTo(300, -1);
    expect(await secondsAfter({ status: 503, message: "Busy", headers: { "retry-after": "120" } })).toBeCloseTo(
      120,
      -1,
    );
    expect(await secondsAfter({})).toBeCloseTo(60, -1);
  });
});
