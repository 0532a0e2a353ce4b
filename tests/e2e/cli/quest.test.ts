import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { steers } from "../../flows/quests/scenario.ts";
import { startCli } from "../../support/cli-session.ts";
import { createWorld } from "../../support/world.ts";

const finding = (key, fields = {}) => ({
  key,
  title: `Remove ${key}`,
  evidence: `Nothing calls ${key}.`,
  classification: "dead-code",
  files: [`${key}.txt`],
  ...fields,
});

const discovers = (findings, more = {}) => ({
  job: "discover",
  when: { tick: 1 },
  report: { summary: "Read it all.", findings, ...more },
});

const builds = { job: "build", steps: [{ write: { "{{runId}}.txt": "done\n" } }] };

async function worldWithRepo(scenario, options = {}) {
  const world = await createWorld({ scenario, ...options });
  await world.repo();
  return world;
}

function fileWith(world, name, text) {
  const file = join(world.folder, name);
  writeFileSync(file, text);
  return file;
}

test("an L3 quest prints its estimate first, says whose each line is, and lists its runs on request", async () => {
  const world = await worldWithRepo([discovers([finding("parse")]), steers(), builds], { github: true });
  const { code, stdout, stderr } = await world.detritus(["quest", "Reduce dead code", "--level", "L3"]);
  const [run, quest] = (await world.detritus(["list", "--json"])).json;
  const shown = async (...args) => (await world.detritus(args)).stdout;
  const listed = async (...args) => (await shown("list", ...args)).match(/^[rq]-\w+/gm);

  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  expect(stdout).toMatch(/Level +L3 .*never merges.*Estimate \d+ agents x .*the cap .*Assumes .*Tick 1 starts/s);
  expect(stdout).toContain(`[${run.id}] Opened ${run.prs[0].url}`);
  expect(await shown("status", quest.id)).toMatch(/1 finding \(1 delivered\).*\[✓\] r-\w+ Remove parse · #1/s);
  expect(await shown("status", run.id)).toContain(`Part of  quest ${quest.id}`);
  expect(await shown("logs", quest.id, "--task", "main")).toContain(`[${run.id} main] Task done`);

  expect(await listed()).toEqual([quest.id]);
  expect(await listed("--all")).toEqual([run.id, quest.id]);
  expect(await listed("--quest", quest.id.slice(0, 5))).toEqual([run.id]);
  expect((await world.detritus(["list", "--campaign", quest.id])).code).toBe(2);
  expect((await world.detritus(["status", run.id, "--markdown"])).code).toBe(2);
});

test("at L2 a quest exits with 3, and approve takes one run or all", async () => {
  const world = await worldWithRepo([discovers([finding("parse"), finding("print")]), steers(), builds]);
  const { code, json: quest, stderr } = await world.detritus(["quest", "Reduce dead code", "--json"]);
  const [first, second] = quest.runs.map(({ id }) => id);

  expect({ code, status: quest.status }).toEqual({ code: 3, status: "needs-approval" });
  expect(stderr).toContain("pushes nothing until you approve");
  for (const id of [first, quest.id]) expect(stderr).toContain(`detritus approve ${id}`);

  const filesInDiff = async () => (await world.detritus(["diff", quest.id])).stdout.match(/(?<=^\+{3} b\/).+/gm) ?? [];
  expect((await filesInDiff()).sort()).toEqual([`${first}.txt`, `${second}.txt`].sort());

  await world.detritus(["approve", first]);
  expect((await world.detritus(["watch", first])).code).toBe(0);
  expect((await world.detritus(["status", quest.id])).stdout).toContain(`Approve  ${second}:`);
  expect((await world.detritus(["diff", quest.id, "--json"])).json).toMatchObject([{ workId: second }]);
  const approveOnly = (offers) => world.detritus(["approve", quest.id, "--offers", offers.map(({ id }) => id).join()]);
  expect((await approveOnly(quest.offers)).stderr).toContain("Nothing was decided");
  expect((await approveOnly(quest.offers.filter(({ workId }) => workId === second))).code).toBe(0);
  expect((await world.detritus(["watch", quest.id])).code).toBe(0);
  expect((await world.detritus(["diff", quest.id])).stderr).toContain("waits for approval");
});

test("a quest that is still running shows what waits, and takes approve", async () => {
  const lingers = { job: "discover", when: { tick: 2 }, steps: [{ waitFor: "never" }] };
  const world = await worldWithRepo([discovers([finding("parse")]), lingers, builds]);
  const cli = startCli(world, ["quest", "Reduce dead code"], { columns: 80 });
  await cli.shows("To approve all that waits: detritus approve q-");
  await world.waitForAgent({ waitingFor: "never" });
  const [run, quest] = (await world.detritus(["list", "--json"])).json;

  expect(await world.detritus(["approve", quest.id, "--json"])).toMatchObject({ code: 0, json: { status: "running" } });
  await cli.shows(`[${run.id}] Status done`);
  await world.detritus(["stop", quest.id]);
  expect((await cli.ended).code).toBe(1);
});

test("an L1 quest ends with its report, which status repeats as text and as Markdown", async () => {
  const evidence = [{ kind: "file", file: ".candyland.json", quote: "verify" }];
  const compliance = [{ requirement: "It has a check", result: "met", evidence }];
  const found = finding("parse", { evidence: "Nothing calls \x1b[2Jparse." });
  const world = await worldWithRepo([discovers([found], { compliance }), steers()]);
  const rules = fileWith(world, "rules.md", "It must have a check.\n");
  const launched = await world.detritus(["quest", "--against", rules, "--level", "L1"]);
  const [{ id, objective }] = (await world.detritus(["list", "--json"])).json;

  expect(objective).toBe("Check the repository against rules.md");
  for (const { code, stdout } of [launched, await world.detritus(["status", id])]) {
    expect(code).toBe(0);
    expect(stdout).toMatch(/Remove parse.*Evidence Nothing calls �\[2Jparse.*Decision accepted: Safe and in scope/s);
    expect(stdout).toMatch(/It has a check · met\n +citation verified in app: .candyland.json:\d/);
  }
  const { stdout: markdown } = await world.detritus(["status", id, "--markdown"]);
  expect(markdown).toMatch(/^# .*Remove parse/s);
  expect(markdown).not.toContain("\x1b");
});

test("--tasks needs no objective, and the user's terms reach the charter", async () => {
  const world = await worldWithRepo([steers(), builds]);
  const list = fileWith(world, "TODO.md", "\ufeff- [x] Old task\r\n- [ ] New task\r\n");
  const terms = ["--scope", "docs only", "--safety", "Keep the API", "--stop-when", "The list is done"];
  const args = ["quest", "--tasks", list, ...terms, "--level", "L3", "--deliver", "branch", "--json"];
  const { code, json } = await world.detritus(args);

  expect(code).toBe(0);
  expect(json).toMatchObject({ objective: "Do the tasks in TODO.md", runs: [{ title: "New task", status: "done" }] });
  for (const term of ["docs only", "Keep the API", "The list is done"]) {
    expect(JSON.stringify(json.charter)).toContain(term);
  }
});

test("a dry run gives the estimate at any level, and creates nothing", async () => {
  const world = await worldWithRepo([]);
  for (const kind of ["quest", "campaign"]) {
    const { stdout } = await world.detritus([kind, "Reduce dead code", "--dry-run", "--cost-cap", "5"]);
    expect(stdout).toMatch(/Level +L2 .*Estimate .*the cap comes to \$5.00.*Nothing was created/s);
  }
  expect((await world.detritus(["list", "--json"])).json).toEqual([]);
});
