import { describe, expect, test } from "vitest";
import { FORGES, TRANSPORTS, withPull } from "./forges.ts";

const { app } = FORGES.github;

const job = (name: string, result: string) => ({ name, result, log: `The log of ${name}` });

describe.each(TRANSPORTS)("what only GitHub has, %s", (_name, transport) => {
  const setUp = (hosted?) => withPull("github", transport, hosted);

  test("reading a pull request again is conditional", async () => {
    const { fake, conversations } = await setUp();
    const first = await conversations.readPr(app, 1);

    expect(await conversations.readPr(app, 1)).toEqual(first);
    expect(fake.requests.at(-1).isConditional).toBe(true);
  });

  test("a pull request becomes a draft and ready again, by its title where drafts are unavailable", async () => {
    const { remote, pull, forge } = await setUp();
    const after = async (draft: boolean) => {
      const reported = await forge.setDraft(app, 1, draft);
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

  test("a new draft is marked by its title where drafts are unavailable", async () => {
    const { remote, forge } = await setUp({ drafts: false });
    await remote.commit({ b: "b" }, { branch: "more" });

    const opened = await forge.ensurePr(app, { branch: "more", base: "main", title: "More", body: "", draft: true });

    expect(opened).toMatchObject({ number: 2, draft: false });
    expect(remote.pulls[1].title).toBe("[Draft] More");
  });

  test("the newest check counts for each name, workflow and event", async () => {
    const { remote, notPassing } = await setUp();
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
    const { remote, readChecks, notPassing } = await setUp();
    remote.runWorkflow("c1", { result: "cancelled" }, [job("slow", "cancelled")]);
    remote.checks.push({ commit: "c1", app: "cla", name: "licence", result: "action_required" });
    remote.runWorkflow("c1", { workflow: "broken", result: "failure" });
    remote.runWorkflow("c1", { workflow: "unapproved", result: "action_required" });

    expect((await readChecks("c1")).checks).toMatchObject([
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
    const { fake, remote, forgeWith, readChecks } = await setUp();
    remote.runWorkflow("c1", { result: "failure" }, [job("unit", "failure")]);
    remote.checks.push({ commit: "c1", name: "deploy", result: "failure" });
    const readWith = (...permissions: string[]) =>
      forgeWith({ GH_TOKEN: fake.addAccount("octocat", permissions) }).conversations.readChecks(app, "c1");
    const whole = await readChecks("c1");

    expect(whole.unreadable).toBeUndefined();
    expect(await readWith("actions", "statuses")).toEqual({
      checks: whole.checks,
      unreadable: expect.stringContaining("check runs of apps"),
    });
    expect(await readWith("statuses")).toMatchObject({
      checks: [{ name: "deploy", state: "failing" }],
      unreadable: expect.stringContaining('read access to "Actions"'),
    });
  });

  test("an approval's text is a remark unless it only praises, and a draft review is none", async () => {
    const { pull, conversations } = await setUp();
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

  test("a comment on code that has changed since says so, and keeps its hunk", async () => {
    const { pull, conversations } = await setUp();
    const hunk = "@@ -0,0 +7 @@\n+let x";
    pull.codeComments.push({ author: "maintainer", body: "Why let?", path: "a", originalLine: 7, hunk });

    expect(await conversations.readComments(app, 1)).toMatchObject([
      { thread: { place: "a (line 7 of an earlier commit)", hunk } },
    ]);
  });

  test("while the user has a review in draft, a reply goes on the pull request, once, and the draft stays", async () => {
    const { pull, conversations } = await setUp();
    pull.codeComments.push({ author: "maintainer", body: "Rename it", path: "a" });
    pull.reviews.push({ author: "octocat", state: "PENDING", body: "" });
    const reply = () => conversations.say(app, 1, { key: "k", body: "Renamed.", threadId: "1" });

    await reply();
    expect(pull.reviews.pop()).toMatchObject({ state: "PENDING" });
    await reply();

    expect(pull.comments).toMatchObject([{ body: expect.stringMatching(/pull\/1#discussion_r1\n\nRenamed\./) }]);
    expect(pull.codeComments).toHaveLength(1);
  });

  test("a secondary rate limit says when to try again", async () => {
    const { world, forge } = await setUp();
    const secondsAfter = async (refusal) => {
      world.github.intercept.fail(/^PATCH/, {
        status: 403,
        message: "You have exceeded a secondary rate limit",
        ...refusal,
      });
      const { until } = await forge.setPrText(app, 1, { body: "" }).catch((error) => error);
      return (until - Date.now()) / 1000;
    };

    expect(await secondsAfter({ headers: { "retry-after": "300" } })).toBeCloseTo(300, -1);
    expect(await secondsAfter({})).toBeCloseTo(60, -1);
  });
});
