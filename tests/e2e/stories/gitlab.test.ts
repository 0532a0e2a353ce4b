import { expect, test } from "vitest";
import { buildsItsFile } from "../../flows/runs/scenario.ts";
import { createWorld } from "../../support/world.ts";

test("an issue in a subgroup becomes a draft merge request, through the real glab", async () => {
  const world = await createWorld({ gitlab: true, scenario: [buildsItsFile] });
  const { remote } = await world.repo({ hosted: { owner: "acme/platform/web" } });
  const issue = await remote.openIssue({ title: "Logins are slow" });

  const { code, stdout } = await world.detritus(["run", "--issue", "1", "--no-plan", "--draft"]);

  const [pull] = remote.pulls;
  expect(code).toBe(0);
  expect(stdout).toContain("http://gitlab.localhost/acme/platform/web/app/-/merge_requests/1");
  expect(pull).toMatchObject({ author: "tanuki", base: "main", draft: true });
  expect(await remote.files(pull.head)).toHaveProperty(["main.txt"]);
  expect(await remote.issuesClosedBy(pull)).toEqual([issue]);
});

test("a coder can read through the real gh and glab, and cannot merge through their api commands", async () => {
  const project = "projects/acme%2Ftools%2Fapp";
  const reads = ["glab issue view 1 --comments", `glab api ${project}/issues/1/notes`];
  const writes = [
    `glab api ${project}/merge_requests/1/notes -f body=/merge`,
    `glab api -X PUT ${project}/merge_requests/1/merge`,
    `glab -X PUT api ${project}/merge_requests/1/merge`,
    "gh api -X PUT repos/acme/app/pulls/1/merge",
  ];
  const steps = [...[...reads, ...writes].map((bash) => ({ bash })), ...buildsItsFile.steps];
  const world = await createWorld({ agent: "claude", github: true, gitlab: true, scenario: [{ job: "build", steps }] });
  const { remote } = await world.repo({ remote: "gitlab" });
  await remote.comment(await remote.openIssue({ title: "Slow" }), "Cache the keys", "tanuki");
  await remote.commit({ "theirs.txt": "" }, { branch: "theirs" });
  const theirs = await remote.openPull({ title: "Theirs", head: "theirs", base: "main" });

  await world.detritus(["run", "Add a file", "--no-plan"]);

  const [coder] = world.agents({ job: "build" });
  const resultOf = (command: string) => coder.tools.find(({ input }) => input.command === command);
  for (const read of reads)
    expect(resultOf(read)).toMatchObject({ isError: false, text: expect.stringContaining("Cache the keys") });
  for (const write of writes)
    expect(resultOf(write)).toMatchObject({ isError: true, text: expect.stringMatching(/denied/i) });
  expect(theirs.state).toBe("open");
});
