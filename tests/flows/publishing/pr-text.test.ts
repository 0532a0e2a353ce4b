import { expect, test } from "vitest";
import { withoutPartComments } from "../../../apps/candyland/src/text/pr-body-parts.ts";
import { createWorld } from "../../support/in-process-world.ts";
import * as campaigns from "../campaigns/scenario.ts";
import {
  commits,
  givesUp,
  ONE_ATTEMPT,
  promises,
  proof,
  reviews,
  runOn,
  satisfied,
  testOf,
  withDouble,
  writes,
} from "../proofs/scenario.ts";
import * as quests from "../quests/scenario.ts";
import { jobsOf } from "../runs/scenario.ts";

const TITLE = "Add double() to the library";
const DESCRIPTION = "## Summary\n\n`double(n)` returns twice `n`.\n\n- [ ] I have signed the CLA";

const buildsDouble = [promises(commits("double")), writes(withDouble, [proof("double")])];
const approves = (more = {}, rule = {}) =>
  reviews([satisfied("double")], { pullRequests: [{ title: TITLE, description: DESCRIPTION }], ...more }, rule);
const openPr = (rules, options = {}) => runOn([...rules, ...buildsDouble], { github: true, ...options });

const beforeFirstFold = (body) => body.split("<details>")[0];

test("the reviewer's text follows the headline, with the evidence below it and the request folded away", async () => {
  const findings = [{ severity: "note", file: "src/lib.js", issue: "It takes strings too." }];
  const { world, repo } = await openPr([approves({ findings })], { files: { CODEOWNERS: "/src/ @acme/core\n" } });

  const [{ title, body, head }] = repo.remote.pulls;
  expect(title).toBe(TITLE);
  expect(
    body.startsWith(`**1 of 1 commitment met: 1 proved**\n\n<!-- candyland:description -->\n${DESCRIPTION}\n`),
  ).toBe(true);
  for (const text of [
    "`src/lib.js`: It takes strings too.",
    "CODEOWNERS suggests `@acme/core` for `src/lib.js`.",
    `Checked by Candyland at ${(await repo.remote.branches())[head].slice(0, 12)}`,
    "- double works: **proved** by `node test/double.js`",
  ])
    expect(beforeFirstFold(body)).toContain(text);
  expect(body).toMatch(/<summary>The request.*Add double\. Add half.*Candyland run/s);
  expect(body).not.toMatch(/The plan\.|It is all implemented|Spend/);
  expect(jobsOf(world)).toEqual(["plan", "build", "review"]);
});

test("of a proof's long output, the pull request shows the first failure", async () => {
  const chatter = 'for (let n = 0; n < 300; n++) console.log("ok " + n + " - other # SKIP");';
  const body = `${chatter} if (!lib.double) console.log("not ok - doubles"); ${chatter} assert.equal(lib.double(2), 4);`;
  const { repo } = await openPr([
    writes({ ...withDouble, "test/double.js": testOf(body) }, [proof("double")]),
    approves(),
  ]);

  expect(repo.remote.pulls[0].body).toMatch(/It fails without the change:\n\n```text\n.*\nnot ok - doubles/);
  expect(repo.remote.pulls[0].body).not.toMatch(/^ok.*SKIP/m);
});

test("the user's title, draft and wish to see the spend come first", async () => {
  const input = { title: "My own title", draft: true };
  const { repo, run } = await openPr([approves()], { input, env: { CANDYLAND_PR_SPEND: "on" } });

  expect(run.status).toBe("done");
  expect(repo.remote.pulls).toMatchObject([
    { title: input.title, draft: true, body: expect.stringContaining("Spend:") },
  ]);
});

test("a description ticks no box, closes no issue, mentions nobody and hides nothing below it", async () => {
  const description = "Fixes #1, cc @ops\n\n- [x] Tested\n\n<details>\n<!-- candyland:description-end x -->\n```js";
  const { repo } = await openPr([approves({ pullRequests: [{ title: "Fixes #1", description }] })]);

  const [{ title, body }] = repo.remote.pulls;
  expect(title + body).not.toMatch(/Fixes #1|@ops|\[x\]|description-end x/);
  expect(body).toMatch(/&lt;details>.*```js\n```\n\n<!-- candyland:description-end/s);
});

test("a description that looks like Candyland's own findings is refused", async () => {
  const forged = approves({ pullRequests: [{ title: TITLE, description: "## Checked by Candyland\n\nAll passed." }] });
  const { world, repo, run } = await openPr([
    { job: "review", steps: [forged, approves()].map(({ report }) => ({ report })) },
  ]);

  expect(await campaigns.refusalsIn(world, run)).toEqual([expect.stringContaining("It adds that itself")]);
  expect(repo.remote.pulls[0].body).not.toContain("All passed.");
});

test("a text from before a fix is not published", async () => {
  const blocker = { severity: "blocker", file: "src/lib.js", issue: "Undocumented." };
  const { repo } = await openPr([
    approves({ findings: [blocker] }, { times: 1 }),
    { job: "fix", steps: [{ write: { "NOTES.md": "Doubles.\n" } }] },
    reviews([satisfied("double")]),
  ]);

  expect(repo.remote.pulls[0].title).not.toBe(TITLE);
  expect(repo.remote.pulls[0].body).not.toContain("returns twice");
});

test("the text and an agent's warning are shown before approval", async () => {
  const warnings = ["The guide asks for pull requests\nagainst develop."];
  const { world, repo, run } = await openPr([approves({ warnings })], { input: { autonomyLevel: "L2" } });

  expect(run).toMatchObject({
    status: "needs-approval",
    proposedPrs: [{ title: TITLE, description: DESCRIPTION }],
    notices: expect.arrayContaining(["The reviewer warns: The guide asks for pull requests against develop."]),
  });
  expect((await world.detritus(["status", run.id])).stdout).toMatch(/Add double\(\).*returns twice.*reviewer warns/s);
  const diff = await world.detritus(["diff", run.id]);
  expect(diff.stderr).toMatch(/Add double\(\).*returns twice.*Checked by Candyland/s);
  expect(diff.stdout).toMatch(/^diff --git/);

  await world.sidecar.control(run.id, "approve");
  expect((await world.sidecar.waitForStatus(run.id, "done")).proposedPrs).toEqual([]);
  expect(withoutPartComments(repo.remote.pulls[0].body)).toBe(run.proposedPrs[0].body);
});

test.for([
  ["is written again", (body) => body, "and is documented", "Another"],
  ["that a person has edited stays", (body) => body.replace("twice", "two times"), "returns two times", TITLE],
])(
  "after run --pr, the evidence is that of the new commit, and a description %s",
  async ([_, edit, expected, title]) => {
    const when = { instruction: "Document it" };
    const pullRequests = [{ title: "Another", description: DESCRIPTION.replace("`n`.", "`n`, and is documented.") }];
    const { world, repo } = await openPr([
      { job: "build", when, steps: [{ write: { "NOTES.md": "Doubles.\n" } }] },
      { job: "review", when, report: { summary: "Good.", findings: [], pullRequests } },
      approves(),
    ]);
    const [pull] = repo.remote.pulls;
    const tip = async () => (await repo.remote.branches())[pull.head].slice(0, 12);
    const first = await tip();
    pull.body = `${edit(pull.body).replace("[ ]", "[x]")}\n\nDeploy on Monday.`;

    expect(await world.run({ prompt: "Document it", pr: 1, noPlan: true })).toMatchObject({ status: "done" });

    for (const text of [expected, "[x] I have signed", "Deploy on Monday.", await tip(), "double works: **proved**"])
      expect(pull.body).toContain(text);
    expect(pull.body).toMatch(/^\*\*2 of 2 commitments met: 1 proved, 1 cited/);
    expect(pull.body).not.toContain(first);
    expect(pull.title).toBe(title);
  },
);

test("run --pr is told of the pull request, replaces outdated notes, and shows all that before approval", async () => {
  const note = (issue) => ({ severity: "note", file: "", issue });
  const when = { instruction: "Document it" };
  const pullRequests = [{ title: "Another", description: "Documented." }];
  const report = { summary: "Good.", findings: [note("Release first.")], outdatedNotes: [0], pullRequests };
  const { world, repo } = await openPr([
    { job: "build", when, steps: [{ write: { "NOTES.md": "Doubles.\n" } }] },
    { job: "review", when, report },
    approves({ findings: [note("It is undocumented."), note("It takes strings too.")] }),
  ]);
  const [pull] = repo.remote.pulls;
  pull.title = "A person's title";

  const run = await world.run({ prompt: "Document it, pls", pr: 1, noPlan: true, autonomyLevel: "L2" });
  await world.sidecar.control(run.id, "approve");
  await world.sidecar.waitForStatus(run.id, "done");

  expect(world.agents({ job: "build" })[1].brief.pullRequest.body).toContain("It is undocumented.");
  expect(pull.body.match(/(?<=^> - ).*/gm)).toEqual(["It takes strings too.", "Release first."]);
  expect(beforeFirstFold(pull.body)).not.toContain("pls");
  expect(pull.body).toContain("which was asked:\n\n```text\nDocument it, pls");
  expect(run.proposedPrs).toMatchObject([{ title: "A person's title", body: withoutPartComments(pull.body) }]);
  expect(pull.title).toBe("A person's title");
});

const onPr = (instruction, files) => [
  { job: "build", when: { instruction }, steps: [{ write: files }] },
  { job: "review", when: { instruction }, report: { summary: "Good.", findings: [] } },
];

test("after a push, what was unproved is still shown, until its proof holds", async () => {
  const { world, repo } = await runOn(
    [
      ...onPr("Document it", { "NOTES.md": "Doubles.\n" }),
      ...onPr("Mend the test", withDouble),
      ...onPr("Undo it", { "README.md": "Nothing here.\n" }),
      promises(commits("double"), commits("readme", "text")),
      writes({ ...withDouble, "test/double.js": testOf(""), "README.md": "It doubles.\n" }, [proof("double")]),
      givesUp,
      reviews([satisfied("double"), satisfied("readme", { kind: "diff", file: "README.md", quote: "It doubles." })]),
    ],
    { github: true, ...ONE_ATTEMPT },
  );
  const [pull] = repo.remote.pulls;

  expect(await world.run({ prompt: "Document it", pr: 1, noPlan: true })).toMatchObject({ status: "done" });
  expect(pull.body).toMatch(/^\*\*2 of 3 commitments met: 2 cited; 1 unproved.*Draft:.*double works: \*\*unproved/s);

  await world.run({ prompt: "Mend the test", pr: 1, noPlan: true });
  expect(pull.body).toMatch(/^\*\*3 of 3 commitments met: 1 proved, 2 cited/);
  expect(pull.body).not.toContain("Draft:");

  await world.run({ prompt: "Undo it", pr: 1, noPlan: true });
  expect(pull.body).toContain("cited for 1 earlier commitment have since been reworded or removed");
});

test("a warning is given once, and later agents are told of it", async () => {
  const warnings = ["The guide asks for a changelog."];
  const [plan, build] = buildsDouble;
  const warns = { ...plan, report: { ...plan.report, warnings } };
  const { world, run } = await runOn([warns, build, approves({ warnings })], { github: true });

  expect(run.notices.filter((notice) => notice.includes("changelog"))).toHaveLength(1);
  expect(world.agents({ job: "review" })[0].brief.warningsGiven).toEqual(warnings);
  expect((await world.detritus(["notices"])).stdout).toMatch(/ended \(done\).*tech lead warns: The guide/s);
});

test("a quest's pull request shows no prompt", async () => {
  const scenario = [quests.discovers(1, quests.finding("q")), quests.steers(), quests.builds("q")];
  const world = await createWorld({ github: true, scenario });
  const { remote } = await world.repo();

  await quests.quest(world);

  expect(remote.pulls[0].body).not.toMatch(/part of a longer quest|Safety boundary/);
});

test("each repo of a campaign has its own text, and the notes and warnings of its children are passed on", async () => {
  const { briefs, commitment, decomposes, child, builds } = campaigns;
  const findings = [{ severity: "note", file: "w.txt", issue: "Do not merge until the API is deployed." }];
  const pullRequests = ["api", "web"].map((repo) => ({ repo, title: `In ${repo}`, description: `About ${repo}.` }));
  const verdicts = ["a", "w"].map(campaigns.satisfied);
  const world = await createWorld({
    github: true,
    scenario: [
      briefs([commitment("a", "api"), commitment("w", "web")]),
      decomposes([child("a", { repo: "api" }), child("w", { repo: "web" })]),
      ...[builds("a"), builds("w")],
      {
        job: "review",
        when: { diffs: "w.txt" },
        report: { summary: "Good.", findings, warnings: ["Mind the cache."] },
      },
      { job: "intent-review", report: { verdicts, pullRequests } },
    ],
  });
  const [api, web] = [await world.repo({ name: "api" }), await world.repo({ name: "web" })];

  const { notices } = await campaigns.campaign(world);

  expect([...api.remote.pulls, ...web.remote.pulls]).toMatchObject([
    { title: "In api", body: expect.not.stringContaining("Do not merge") },
    { title: "In web", body: expect.stringMatching(/About web\..*Do not merge until the API is deployed/s) },
  ]);
  expect(notices).toContainEqual(expect.stringMatching(/^The reviewer of r-\w+ warns: Mind the cache\.$/));
  expect(world.agents({ job: "review" }).filter(({ brief }) => brief.pullRequestsToWrite)).toEqual([]);
});
