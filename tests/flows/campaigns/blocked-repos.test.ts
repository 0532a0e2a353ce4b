import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { until } from "../../support/until.ts";
import {
  briefs,
  builds,
  campaign,
  child,
  commitment,
  decomposes,
  judges,
  launchCampaign,
  missed,
  satisfied,
} from "./scenario.ts";

const twoParts = [
  briefs([commitment("a", "api"), commitment("w", "web")]),
  decomposes([child("a", { repo: "api" }), child("w", { repo: "web" })], { round: 1 }),
];
const judgesApiFirst = [judges([satisfied("a"), missed("w")], { round: 1 }), judges([satisfied("a"), satisfied("w")])];

/** The set-up of `web` fails while it is broken. */
async function twoRepos(world) {
  const marker = join(world.folder, "broken");
  const settings = { verify: "true", setup: `test ! -e ${marker}` };
  return {
    api: await world.repo({ name: "api" }),
    web: await world.repo({ name: "web", files: { ".candyland.json": JSON.stringify(settings) } }),
    breakWeb: () => writeFileSync(marker, ""),
    fixWeb: () => rmSync(marker),
  };
}

test("a repo whose set-up is broken from the start holds back no other, and is built after resume", async () => {
  const world = await createWorld({
    github: true,
    scenario: [...twoParts, builds("a"), builds("w"), ...judgesApiFirst],
  });
  const { api, web, breakWeb, fixWeb } = await twoRepos(world);
  breakWeb();

  const blocked = await campaign(world);

  expect(blocked).toMatchObject({
    status: "blocked",
    reason: { code: "setup-failed" },
    prs: [{ repo: "api", draft: false }],
  });
  expect(blocked.reason.message).toContain("Nothing is delivered for web. The work in api is delivered.");
  expect(world.agents({ job: "intent-review" })[0].brief.blockedRepos).toEqual(["web"]);
  expect(world.agents({ job: "decompose" })).toHaveLength(1);
  expect(api.remote.pulls[0].body).toContain("Nothing was published for web, where the work is blocked.");
  expect(api.remote.pulls[0].body).not.toContain(world.folder);

  await world.sidecar.restart();
  fixWeb();
  await world.sidecar.control(blocked.id, "resume");
  await world.sidecar.waitForStatus(blocked.id, "done");
  expect([api.remote.pulls.length, web.remote.pulls.length]).toEqual([1, 1]);
  expect(api.remote.pulls[0].body).not.toContain("Withheld");
});

test("a commitment that two repos share makes a draft of the finished one, and a resume that fixes nothing costs nothing", async () => {
  const world = await createWorld({
    github: true,
    scenario: [
      briefs([commitment("both")]),
      decomposes(["api", "web"].map((repo) => child(repo, { repo, commitments: ["both"] }))),
      builds("api"),
      judges([missed("both")]),
    ],
  });
  const { api, breakWeb } = await twoRepos(world);
  breakWeb();

  const { id, prs } = await campaign(world);
  const agents = world.agents({ job: "intent-review" }).length;
  await world.sidecar.control(id, "resume");

  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({ status: "blocked" });
  expect(prs).toMatchObject([{ repo: "api", draft: true }]);
  expect(api.remote.pulls[0].body).toContain("waits for a repo that is blocked");
  expect(world.agents({ job: "intent-review" })).toHaveLength(agents);
});

test("a repo that can no longer be checked is withheld, and is judged after resume", async () => {
  const scenario = [...twoParts, builds("a", { waitFor: "go" }), builds("w"), ...judgesApiFirst];
  const world = await createWorld({ github: true, scenario });
  const { web, breakWeb, fixWeb } = await twoRepos(world);
  const { id } = await launchCampaign(world);
  await until("web's part to land", async () => (await world.sidecar.record(id)).branches.length > 0);
  await web.remote.commit({ "theirs.txt": "" });
  breakWeb();
  world.release("go");

  const blocked = await world.sidecar.waitUntilEndedOrHeld(id);
  expect(blocked).toMatchObject({ status: "blocked", reason: { code: "setup-failed" }, prs: [{ repo: "api" }] });
  expect(blocked.reason.message).toContain("In web: Set-up failed");

  fixWeb();
  await world.sidecar.control(id, "resume");
  await world.sidecar.waitForStatus(id, "done");
  expect(await web.remote.files(web.remote.pulls[0].head)).toMatchObject({ "theirs.txt": "", "w.txt": "w\n" });
});

test("a repo that stays red is withheld, and the other is delivered", async () => {
  const world = await createWorld({
    github: true,
    env: { CANDYLAND_AGENT_ATTEMPTS: "1", CANDYLAND_REMEDIATION_ROUNDS: "0" },
    scenario: [...twoParts, builds("a"), builds("w", { waitFor: "go" }), { job: "repair" }, ...judgesApiFirst],
  });
  const { web } = await twoRepos(world);
  const { id } = await launchCampaign(world, { verify: ["test ! -e w.txt || test ! -e theirs.txt"] });
  await world.waitForAgent({ waitingFor: "go" });
  await web.remote.commit({ "theirs.txt": "" });
  world.release("go");

  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({
    status: "blocked",
    reason: { code: "checks-red" },
    prs: [{ repo: "api", draft: false }],
  });
  expect(Object.keys(await web.remote.branches())).toEqual(["main"]);
});

/** Launches a campaign in which the bases of `repos` move meanwhile, so that each needs a repair. */
async function withRepairsIn(names, scenario, env = {}) {
  const world = await createWorld({
    github: true,
    env: { CANDYLAND_REMEDIATION_ROUNDS: "0", ...env },
    scenario: [...twoParts, builds("a"), builds("w", { waitFor: "go" }), ...scenario, ...judgesApiFirst],
  });
  const repos = await twoRepos(world);
  const verify = ["test ! -e theirs.txt || test -e repaired.txt || ! ls [aw].txt"];
  const { id } = await launchCampaign(world, { verify });
  await world.waitForAgent({ waitingFor: "go" });
  for (const name of names) await repos[name].remote.commit({ "theirs.txt": "" });
  world.release("go");
  return { world, ...repos, ended: await world.sidecar.waitUntilEndedOrHeld(id) };
}

const repairs = { job: "repair", steps: [{ write: { "repaired.txt": "" } }] };

test("a repair that fails its review is withheld, and one in another repo is delivered", async () => {
  const findings = [{ severity: "blocker", file: "repaired.txt", issue: "It hides the fault." }];
  const rejectsWeb = {
    job: "review",
    when: { "diffs.0.repo": "web", diffs: "repaired.txt" },
    report: { summary: "No.", findings },
  };
  const { api, web, ended } = await withRepairsIn(["api", "web"], [repairs, rejectsWeb], {
    CANDYLAND_REVIEW_ROUNDS: "1",
  });

  expect(ended).toMatchObject({ status: "blocked", reason: { code: "review-rounds" }, prs: [{ repo: "api" }] });
  expect(await api.remote.files(api.remote.pulls[0].head)).toHaveProperty(["repaired.txt"]);
  expect(await web.git("ls-tree", "--name-only", `campaign/${ended.id}`)).not.toContain("repaired.txt");
});

test("a repair that needs a person holds back no other repo", async () => {
  const { world, ended } = await withRepairsIn(
    ["web"],
    [
      { job: "repair", times: 1 },
      repairs,
      { job: "decide", report: { action: "hard-blocker", text: "Connect the VPN." } },
    ],
    { CANDYLAND_AGENT_ATTEMPTS: "1" },
  );

  expect(ended).toMatchObject({ status: "blocked", reason: { code: "hard-blocker" }, prs: [{ repo: "api" }] });
  expect(ended.reason.message).toContain("In web: Connect the VPN.");

  await world.sidecar.control(ended.id, "resume");
  expect((await world.sidecar.waitForStatus(ended.id, "done")).prs).toHaveLength(2);
});

test("an approval names the repos that it leaves out, and a repo that turns red keeps its earlier pull request", async () => {
  const world = await createWorld({
    github: true,
    env: { CANDYLAND_REMEDIATION_ROUNDS: "0", CANDYLAND_AGENT_ATTEMPTS: "1" },
    scenario: [
      ...[...twoParts, builds("a"), builds("w")],
      { job: "repair" },
      { job: "decide", report: { action: "drop", text: "It cannot pass." } },
      judges([satisfied("a"), missed("w")], { round: 1 }),
      judges([missed("a"), satisfied("w")]),
    ],
  });
  const { api, breakWeb, fixWeb } = await twoRepos(world);
  breakWeb();
  const { id, reason } = await campaign(world, { autonomyLevel: "L2" });
  expect(reason.message).toContain("It leaves out web");
  await world.sidecar.control(id, "approve");
  await world.sidecar.waitForStatus(id, "blocked");

  fixWeb();
  await api.write({ ".candyland.json": JSON.stringify({ verify: "test ! -e a.txt" }) });
  await world.sidecar.control(id, "resume");
  expect((await world.sidecar.waitForStatus(id, "needs-approval")).reason.message).toContain("It leaves out api");
  await world.sidecar.control(id, "approve");

  expect((await world.sidecar.waitForStatus(id, "blocked")).reason.message).toContain(
    "Nothing more is delivered for api. The earlier pull request of api stays as it was. The work in web is delivered.",
  );
});
