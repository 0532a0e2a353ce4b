import { loadSettings } from "../../apps/candyland/src/config/settings/settings.ts";
import { createWorld } from "../support/in-process-world.ts";

/** A forge in memory must pass the same tests as one behind its real client, so that the two cannot drift apart. */
export const TRANSPORTS = [
  ["in memory", true],
  ["through its real client", "over-http"],
] as const;

const GITLAB_STATUSES = { passing: "success", failing: "failed", pending: "running" };
const GITHUB_RESULTS = { passing: "success", failing: "failure", pending: "pending" };

/** For each forge, its names and how a test plays the other people on it. */
export const FORGES = {
  github: {
    app: {
      forge: "github",
      scheme: "http",
      host: "github.localhost",
      owner: "acme",
      name: "app",
      account: "octocat",
      visibility: "private",
    },
    program: "gh",
    tokenVariable: "GH_TOKEN",
    comment: (remote, { number }, body, author) => remote.comment(number, body, author),
    commentOnCode: (_remote, pull, body, author) =>
      pull.codeComments.push({ author, body, path: "a", line: 1, hunk: "@@ -0,0 +1 @@\n+a" }),
    replyInFirstThread: (_remote, pull, body, author) =>
      pull.codeComments.push({ ...pull.codeComments[0], author, body, inReplyTo: 1 }),
    approve: (pull, author) => pull.reviews.push({ author, state: "APPROVED", body: "" }),
    requestChanges: (pull, author) => pull.reviews.push({ author, state: "CHANGES_REQUESTED", body: "" }),
    async merge(remote, pull) {
      const mergeCommit = await remote.commit({ a: "a\n" });
      Object.assign(pull, { state: "closed", merged: true, mergeCommit });
    },
    runJobs(remote, commit, jobs) {
      const results = jobs.map(({ state, ...job }) => ({ ...job, result: GITHUB_RESULTS[state] }));
      const result = ["pending", "failure"].find((worst) => results.some((job) => job.result === worst));
      remote.runWorkflow(commit, { result: result ?? "success" }, results);
    },
    postStatus: (remote, commit, name, state) => remote.checks.push({ commit, name, result: GITHUB_RESULTS[state] }),
    spendRateLimit(fake, seconds) {
      const headers = {
        "x-ratelimit-remaining": "0",
        "x-ratelimit-reset": `${Math.ceil(Date.now() / 1000) + seconds}`,
      };
      fake.intercept.fail(/./, { status: 403, message: "API rate limit exceeded", headers, times: Infinity });
    },
  },

  gitlab: {
    app: {
      forge: "gitlab",
      scheme: "http",
      host: "gitlab.localhost",
      owner: "acme/tools",
      name: "app",
      account: "tanuki",
      visibility: "private",
    },
    program: "glab",
    tokenVariable: "GITLAB_TOKEN",
    comment: (remote, target, body, author) => remote.comment(target, body, author),
    commentOnCode: async (remote, pull, body, author) =>
      remote.comment(pull, body, author, { position: { path: "a", line: 1, commit: await remote.commitOf(pull) } }),
    replyInFirstThread: (remote, pull, body, author) =>
      remote.comment(pull, body, author, { discussion: pull.notes[0].discussion }),
    approve: (pull, author) => pull.approvers.push(author),
    requestChanges: (pull, author) => Object.assign(pull.reviewers, { [author]: "requested_changes" }),
    merge: (remote, pull) => remote.merge(pull),
    runJobs(remote, commit, jobs) {
      const statuses = jobs.map(({ state, ...job }) => ({ ...job, status: GITLAB_STATUSES[state] }));
      remote.pipelines.run(commit, statuses);
    },
    postStatus: (remote, commit, name, state) =>
      remote.pipelines.postStatus(commit, { name, status: GITLAB_STATUSES[state] }),
    spendRateLimit: (fake, seconds) => fake.limitRate(0, seconds),
  },
};

/** A repo on that forge with one pull request, from `work` to `main`, and the product's client for it. */
export async function withPull(kind: keyof typeof FORGES, transport, hosted = {}) {
  const { app } = FORGES[kind];
  const world = await createWorld({ [kind]: transport });
  const access = { [app.account]: "push", maintainer: "push", stranger: "read" };
  const { remote } = await world.repo({ hosted: { access, ...hosted } });
  const commit = await remote.commit({ a: "a\n" }, { branch: "work" });
  const pull = await remote.openPull({ title: "Work", head: "work", base: "main" });

  const forgeWith = (variables = {}) => {
    // A world with no fake GitHub has no answer for gh.
    const env = { ...world.env, ...(kind === "gitlab" && { CANDYLAND_GH: "no-gh" }), ...variables };
    return world.forge(loadSettings(`${world.folder}/none.json`, env), env);
  };
  const forge = forgeWith();
  const { conversations } = forge;
  const readChecks = (at = commit, number?: number) => conversations.readChecks(app, at, number);
  const notPassing = async (at = commit, number?: number) => {
    const { checks } = await readChecks(at, number);
    return checks.filter(({ state }) => state !== "passing").map(({ name, state }) => `${name} ${state}`);
  };
  return { world, fake: world[kind], remote, pull, commit, forge, forgeWith, conversations, readChecks, notPassing };
}

export const blocked = (code: string) => ({ reason: { code } });

/** Options for git with these settings. The empty helper makes it forget the world's own. */
export const onlyHelpers = (settings: string[][]) =>
  [["credential.helper", ""], ...settings].flatMap((pair) => ["-c", pair.join("=")]);
