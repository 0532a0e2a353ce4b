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
  missed,
  refusalsIn,
  satisfied,
} from "./scenario.ts";

const oneFile = [briefs([commitment("a")]), decomposes([child("a")]), builds("a")];
const twoRepos = async (world) => [await world.repo({ name: "api" }), await world.repo({ name: "web" })];

test("an absent verdict and every kind of invented evidence are refused, and true citations are located", async () => {
  const says = (...evidence) => ({ report: { verdicts: [{ commitmentId: "a", verdict: "satisfied", evidence }] } });
  const readme = { file: "README.md", quote: "# App" };
  const refused = [
    [{ report: { verdicts: [] } }, "a has no verdict"],
    [{ report: { verdicts: [satisfied("a"), missed("a")] } }, "more than one verdict"],
    [{ report: { verdicts: [satisfied("a"), missed("z")] } }, "z is not in your brief"],
    [{ report: { verdicts: [{ ...satisfied("a"), verdict: "fine" }] } }, "verdict"],
    [says(), "needs at least one"],
    [says({ kind: "note", text: "Trust me." }), "needs at least one"],
    [says({ ...cites("a"), quote: " " }), "must not be empty"],
    [says({ ...cites("a"), quote: "+" }), "not in the added lines"],
    [says(cites("a"), { ...cites("a"), quote: "invented" }), "evidence 2: the quote is not in the added lines"],
    [says({ kind: "diff", ...readme }), "no line of README.md is changed"],
    [says({ kind: "file", file: "../../etc/passwd", quote: "root" }), "has no file"],
    [says({ kind: "file", ...readme, quote: "# Other" }), "the quote is not in README.md"],
    [says({ ...cites("a"), repo: "other" }), "there is no repo other"],
    [says({ kind: "check", command: "npm test" }), "has not run `npm test` green"],
  ];
  const honest = says(cites("a"), { kind: "file", ...readme }, { kind: "check", command: "test ! -e broken" });
  const world = await createWorld({
    scenario: [...oneFile, { job: "intent-review", steps: [...refused.map(([step]) => step), honest] }],
  });
  await world.repo();

  const ended = await campaign(world);

  expect(await refusalsIn(world, ended)).toEqual(refused.map(([, why]) => expect.stringContaining(why)));
  const at = { repo: "app", commit: ended.branches[0].commit };
  expect(ended).toMatchObject({
    status: "done",
    verdicts: [{ evidence: [{ ...at, line: 1 }, { ...at, line: 1 }, at] }],
  });
});

test("with no valid review, nothing ships", async () => {
  const world = await createWorld({
    github: true,
    env: { CANDYLAND_AGENT_ATTEMPTS: "1" },
    scenario: [...oneFile, judges([{ ...satisfied("a"), evidence: [{ ...cites("a"), quote: "invented" }] }])],
  });
  const repo = await world.repo();

  expect(await campaign(world)).toMatchObject({
    status: "failed",
    reason: { code: "no-intent-review" },
    verdicts: [],
    prs: [],
  });
  expect(Object.keys(await repo.remote.branches())).toEqual(["main"]);
});

test("partial only annotates: the PR opens and says so", async () => {
  const partial = {
    commitmentId: "a",
    verdict: "partial",
    evidence: [cites("a"), { kind: "note", text: "It lacks a heading." }],
  };
  const world = await createWorld({ github: true, scenario: [...oneFile, judges([partial])] });
  const repo = await world.repo();

  expect(await campaign(world)).toMatchObject({
    status: "partial",
    reason: { code: "commitment-partial" },
    prs: [{ draft: false }],
  });
  expect(repo.remote.pulls[0].body).toMatch(/a.txt says a: \*\*partly met.*The reviewer says:_ It lacks a heading\./s);
  expect(world.agents({ job: "decompose" })).toHaveLength(1);
});

test("a partial or missed verdict is sent back for a note on what is lacking, and the PR says so if none comes", async () => {
  const bare = (id, verdict = "partial") => ({ ...satisfied(id), verdict });
  const noted = { ...bare("a"), evidence: [cites("a"), { kind: "note", text: "It lacks a heading." }] };
  const reports = [
    [bare("a"), bare("b", "missed")],
    [noted, bare("b")],
  ];
  const world = await createWorld({
    github: true,
    scenario: [
      briefs([commitment("a"), commitment("b")]),
      decomposes([child("a", { commitments: ["a", "b"] })]),
      builds("a", { write: { "b.txt": "b\n" } }),
      { job: "intent-review", steps: reports.map((verdicts) => ({ report: { verdicts } })) },
    ],
  });
  const repo = await world.repo();

  const ended = await campaign(world);

  expect(await refusalsIn(world, ended)).toEqual([expect.stringMatching(/^a is partial, so add .*\nb is missed, so/)]);
  expect(repo.remote.pulls[0].body).toMatch(
    /says:_ It lacks a heading\..*b.txt says b: \*\*partly met.*\n\nThe reviewer did not say what is lacking\./s,
  );
});

test("a commitment that stays missed withholds its repo; one that depends on it goes out as a draft; resume makes it good", async () => {
  const world = await createWorld({
    github: true,
    env: { CANDYLAND_REMEDIATION_ROUNDS: "1" },
    scenario: [
      briefs([commitment("a", "api"), commitment("w", "web")]),
      decomposes([child("half", { repo: "api", commitments: ["a"] }), child("w", { repo: "web", deps: ["half"] })], {
        round: 1,
      }),
      decomposes([child("more", { repo: "api", commitments: ["a"] })], { round: 2 }),
      decomposes([child("a", { repo: "api" })]),
      ...["half", "more", "a", "w"].map((key) => builds(key)),
      judges([satisfied("a"), satisfied("w")], { round: 3 }),
      judges([missed("a"), satisfied("w")]),
    ],
  });
  const [api, web] = await twoRepos(world);

  const blocked = await campaign(world);

  expect(blocked).toMatchObject({
    status: "blocked",
    reason: { code: "commitment-missed" },
    prs: [{ repo: "web", draft: true }],
  });
  expect(world.agents({ job: "decompose" })[1].brief).toMatchObject({
    commitments: [{ id: "a" }],
    feedback: [expect.stringContaining("No trace of a.")],
  });
  expect(Object.keys(await api.remote.branches())).toEqual(["main"]);
  expect(web.remote.pulls[0].body).toMatch(/## Withheld\n\nNothing was published for api[\s\S]*No trace of a/);

  await world.sidecar.control(blocked.id, "resume");
  await world.sidecar.waitForStatus(blocked.id, "done");
  expect([api.remote.pulls.length, web.remote.pulls.length]).toEqual([1, 1]);
  expect(web.remote.pulls[0].body).not.toContain("Withheld");
});

test("if one repo's PR cannot be opened, the other's is, and resume opens only that one", async () => {
  const world = await createWorld({
    github: true,
    scenario: [
      briefs([commitment("a", "api"), commitment("w", "web")]),
      decomposes([child("a", { repo: "api" }), child("w", { repo: "web" })]),
      builds("a"),
      builds("w"),
      judges([satisfied("a"), satisfied("w")]),
    ],
  });
  const [api, web] = await twoRepos(world);
  await api.remote.refusePushes("protected branch");

  const blocked = await campaign(world);
  expect(blocked).toMatchObject({ status: "blocked", reason: { code: "push-refused" }, prs: [{ repo: "web" }] });
  const agents = world.agents().length;

  await api.remote.acceptPushes();
  await world.sidecar.control(blocked.id, "resume");
  await world.sidecar.waitForStatus(blocked.id, "done");
  expect([api.remote.pulls.length, web.remote.pulls.length, world.agents().length]).toEqual([1, 1, agents]);
  expect(web.remote.pulls[0].body).toContain(api.remote.pulls[0].url);
});

test("what the cap never let start goes out as a draft that lists it", async () => {
  const world = await createWorld({
    github: true,
    scenario: [
      briefs([commitment("a"), commitment("b")]),
      decomposes([child("a"), child("b", { deps: ["a"] })]),
      builds("a", { bash: "true", usage: { input: 900_000 } }),
      judges([satisfied("a"), missed("b")]),
    ],
  });
  const repo = await world.repo();

  expect(await campaign(world, { tokenCap: 1_000_000 })).toMatchObject({
    status: "partial",
    reason: { code: "token-cap" },
    children: [{ state: "landed" }, { state: "cut", work: null }],
    prs: [{ draft: true }],
  });
  expect(repo.remote.pulls[0].body).toContain("## Not built\n\n- b: b.txt says b");
});

test("a conflict with the base after approval is resolved, reviewed, judged and approved again", async () => {
  const world = await createWorld({
    github: true,
    scenario: [...oneFile, { job: "repair", steps: [{ write: { "a.txt": "theirs\na\n" } }] }, judges([satisfied("a")])],
  });
  const repo = await world.repo();
  const { id } = await campaign(world, { autonomyLevel: "L2" });
  const before = world.agents().length;

  await repo.remote.commit({ "a.txt": "theirs\n" });
  await world.sidecar.control(id, "approve");
  await world.sidecar.waitForStatus(id, "needs-approval");
  expect(
    world
      .agents()
      .slice(before)
      .map(({ job }) => job),
  ).toEqual(["repair", "review", "intent-review"]);

  await world.sidecar.control(id, "approve");
  await world.sidecar.waitForStatus(id, "done");
  expect(await repo.remote.files(`campaign/${id}`)).toMatchObject({ "a.txt": "theirs\na\n" });
});

test("a commitment of one repo is not satisfied by another's evidence, and a later delivery behind a merged PR gets a new one", async () => {
  const borrowed = (evidence) => ({
    report: { verdicts: [{ ...satisfied("a"), evidence: [evidence] }, satisfied("w")] },
  });
  const world = await createWorld({
    github: true,
    env: { CANDYLAND_REMEDIATION_ROUNDS: "0" },
    scenario: [
      briefs([commitment("a", "api"), commitment("w", "web")]),
      decomposes([child("w", { repo: "web", commitments: ["a", "w"] })], { round: 1 }),
      decomposes([child("a", { repo: "api" }), child("more", { repo: "web", commitments: [] })]),
      ...["a", "w", "more"].map((key) => builds(key)),
      {
        job: "intent-review",
        when: { round: 1 },
        steps: [
          borrowed(cites("w")),
          borrowed({ ...cites("w"), repo: "web" }),
          { report: { verdicts: [missed("a"), satisfied("w")] } },
        ],
      },
      judges([satisfied("a"), satisfied("w")]),
    ],
  });
  const [, web] = await twoRepos(world);
  const blocked = await campaign(world);
  expect(await refusalsIn(world, blocked)).toEqual([
    expect.stringContaining("is changed in api"),
    expect.stringContaining("citation in api"),
  ]);

  Object.assign(web.remote.pulls[0], { state: "closed", merged: true });
  await world.sidecar.control(blocked.id, "resume");

  expect((await world.sidecar.waitForStatus(blocked.id, "done")).prs).toContainEqual(
    expect.objectContaining({ repo: "web", number: 2, state: "open" }),
  );
});

test("work that is red once the base is merged in never ships, whatever remediation adds", async () => {
  const world = await createWorld({
    github: true,
    env: { CANDYLAND_AGENT_ATTEMPTS: "1", CANDYLAND_REMEDIATION_ROUNDS: "1" },
    scenario: [
      briefs([commitment("a")]),
      decomposes([child("a")], { round: 1 }),
      decomposes([]),
      builds("a", { waitFor: "go" }),
      { job: "repair" },
      judges([satisfied("a")]),
    ],
  });
  const repo = await world.repo();
  const { id } = await launchCampaign(world, { verify: ["test ! -e a.txt || test ! -e theirs.txt"] });
  await world.waitForAgent({ waitingFor: "go" });

  await repo.remote.commit({ "theirs.txt": "" });
  world.release("go");

  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({
    status: "failed",
    reason: { code: "checks-red" },
    prs: [],
  });
});
