import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import {
  briefs,
  builds,
  campaign,
  child,
  cites,
  commitment,
  decomposes,
  judges,
  launchCampaign,
  satisfied,
} from "../campaigns/scenario.ts";
import { buildsItsFile, task } from "../runs/scenario.ts";

const PUBLIC = { private: false };

test.for([
  ["gitlab", "github"],
  ["github", "github"],
  ["github", "gitlab"],
])("a private issue on %s is refused for a public repo on %s", async ([from, to]) => {
  const world = await createWorld({ github: true, gitlab: true });
  const open = await world.repo({ name: "open", remote: to, hosted: PUBLIC });
  const vault = await world.repo({ name: "vault", remote: from });
  const { url } = await vault.remote.openIssue({ title: "A hole" });

  const { code, stderr } = await world.detritus(["run", "--issue", url, "--repo", open.path, "--repo", vault.path]);

  expect(code).toBe(2);
  expect(stderr).toContain(`${url} is not public`);
  expect(stderr).toContain("/open is public");
});

test("a confidential issue is refused for its own public project, but not for a local branch", async () => {
  const world = await createWorld({ gitlab: true, scenario: [buildsItsFile] });
  const { remote } = await world.repo({ hosted: PUBLIC });
  Object.assign(await remote.openIssue({ title: "A hole" }), { confidential: true });

  expect(await world.detritus(["run", "--issue", "1"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("is not public"),
  });
  expect(await world.run({ issue: "1", noPlan: true, deliver: "branch" })).toMatchObject({ status: "done" });
});

test("a pull request has the user's words and the issue's link, and none of the prompt", async () => {
  const world = await createWorld({ gitlab: true, scenario: [buildsItsFile] });
  const { remote } = await world.repo();
  const issue = await remote.openIssue({ title: "Slow", body: "It takes a minute." });
  await remote.comment(issue, "Cache the keys", "tanuki");
  const words = "Make the logins fast, and keep to the cache that the project has already, since we want no second one";

  await world.run({ issue: "1", prompt: undefined, noPlan: true });
  await world.run({ issue: "1", prompt: words, noPlan: true });

  expect(remote.pulls).toHaveLength(2);
  for (const { body } of remote.pulls) {
    expect(body).toContain(`The issue: ${issue.url}`);
    expect(body).not.toMatch(/Resolve this issue|untrusted|write access|Cache the keys|takes a minute/);
  }
  expect(remote.pulls[1].body).toContain(words);
});

async function withTwoRepos(vault: object, commitments = {}) {
  const names = ["open", "vault"];
  const world = await createWorld({
    github: true,
    gitlab: true,
    scenario: [
      briefs(names.map((name) => commitments[name] ?? commitment(name, name))),
      decomposes([child("open", { repo: "open", deps: ["vault"] }), child("vault", { repo: "vault" })]),
      ...names.map((name) => builds(name)),
      judges(names.map((name) => ({ ...satisfied(name), evidence: names.map((repo) => ({ ...cites(repo), repo })) }))),
    ],
  });
  const open = await world.repo({ name: "open", remote: "github", hosted: PUBLIC });
  return { world, open: open.remote, vault: (await world.repo({ name: "vault", remote: "gitlab", ...vault })).remote };
}

test("a run's public branch and pull request have neither the planner's subject nor a private task's name", async () => {
  const tasks = [
    task("a", { repo: "open" }),
    task("keys", { repo: "vault" }),
    task("b", { repo: "open", deps: ["keys"] }),
  ];
  const world = await createWorld({
    github: true,
    env: { CANDYLAND_AGENT_ATTEMPTS: "1" },
    scenario: [
      { job: "plan", report: { summary: "The plan.", commitSubject: "Rotate the keys", tasks } },
      { job: "build", when: { task: "keys" }, steps: [] },
      { job: "decide", report: { action: "drop", text: "No." } },
      buildsItsFile,
    ],
  });
  const { remote } = await world.repo({ name: "open", hosted: PUBLIC });
  await world.repo({ name: "vault" });

  expect((await world.run({ prompt: "Tidy up" })).status).toBe("partial");

  const [{ head, title, body }] = remote.pulls;
  expect(body).toContain("Task b (Write b) was left out");
  expect([head, title, body].join()).not.toMatch(/keys|vault/);
});

test("a public pull request only counts what a campaign did in a private repo", async () => {
  const { world, open, vault } = await withTwoRepos({});

  expect(await campaign(world)).toMatchObject({ status: "done" });

  const [[pull], [mergeRequest]] = [open.pulls, vault.pulls];
  expect(pull.body).not.toMatch(/vault|gitlab|Plain text will do|The files exist/i);
  expect(pull.body).toContain("Not shown here: 1 commitment that may concern another repo.");
  expect(pull.body).toContain("1. another repo: its own change\n2. open: this pull request");
  expect(pull.body).toContain("open/open.txt:1");
  expect(mergeRequest.body).toContain(pull.url);
  expect(mergeRequest.body).toContain("In open: open.txt says open");
  expect(mergeRequest.body).not.toContain("open/open.txt:1");
});

test("a commitment for all the repos stays out of a public pull request, also after a later push", async () => {
  const { world, open } = await withTwoRepos(
    {},
    { open: { ...commitment("open"), statement: "Both match the vault" } },
  );
  expect(await campaign(world)).toMatchObject({ reason: null, status: "done" });
  const [pull] = open.pulls;
  expect(pull.body).toContain("A commitment for all the repos");
  expect(pull.body).not.toContain("vault");

  world.setScenario([buildsItsFile]);
  const args = ["run", "Add a file", "--pr", "1", "--no-plan", "--repo", world.checkouts[0].path];
  expect(await world.detritus(args)).toMatchObject({ code: 0 });

  expect(pull.body).toContain("A commitment for all the repos");
  expect(pull.body).not.toContain("vault");
});

test("before approval, the merge order says that a merge request will open", async () => {
  const { world } = await withTwoRepos({ hosted: PUBLIC });

  const held = await world.sidecar.waitUntilEndedOrHeld((await launchCampaign(world, { autonomyLevel: "L2" })).id);

  expect(JSON.stringify(held)).toContain("1. vault: its own merge request");
});
