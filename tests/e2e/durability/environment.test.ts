import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { builds, discovers, finding, launchQuest, steers } from "../../flows/quests/scenario.ts";
import { programs } from "../../support/programs.ts";
import { storeFileOf, withStore } from "../../support/store-file.ts";
import { until } from "../../support/until.ts";
import { createWorld } from "../../support/world.ts";

const first = { DATABASE_URL: "postgres://localhost/first", API_TOKEN: "plum-orchard-41" };
const second = { DATABASE_URL: "postgres://localhost/second" };

const notesDatabase = { bash: "echo $DATABASE_URL > database.txt" };
const databaseOf = (repo, { branches }) => repo.git("show", `${branches[0].name}:database.txt`);
const waitForBlock = (world, { id }) => world.sidecar.waitForStatus(id, "blocked");

test("after a restart, work goes on with its own values or is blocked, and `resume` takes the shell's", async () => {
  const world = await createWorld({ scenario: [{ job: "build", steps: [{ waitFor: "go" }, notesDatabase] }] });
  const repo = await world.repo();
  await world.sidecar.start();
  const terminal = (name: string) => ({ TERM_SESSION_ID: name, TMUX: `/tmp/tmux-0/${name},1,0`, WINDOWID: `9${name}` });
  const lost = await world.launch({ noPlan: true, env: { ...first, ...terminal("100") } });
  const kept = await world.launch({ noPlan: true, env: { ...second, ...terminal("200") } });
  await until("two coders", () => world.agents({ waitingFor: "go" }).length === 2);

  await world.sidecar.restart({ env: { ...second, ...terminal("300") } });
  world.release("go");

  const { reason } = await waitForBlock(world, lost);
  expect(reason).toMatchObject({ code: "environment", message: expect.stringContaining("API_TOKEN, DATABASE_URL,") });
  expect(reason.message).not.toMatch(/postgres|plum/);
  expect(await databaseOf(repo, await world.sidecar.waitForStatus(kept.id, "done"))).toBe(second.DATABASE_URL);

  // The dashboard sends no environment.
  await world.sidecar.control(lost.id, "resume");
  await waitForBlock(world, lost);
  await world.detritus(["resume", lost.id], { env: { DATABASE_URL: "postgres://localhost/third" } });
  const done = await world.sidecar.waitForStatus(lost.id, "done");
  expect(await databaseOf(repo, done)).toBe("postgres://localhost/third");

  await world.sidecar.restart();
  for (const args of [["diff", lost.id], ["trace", lost.id], ["gc"]]) {
    expect(await world.detritus(args)).toMatchObject({ code: 0 });
  }
});

test("`resume` gives a paused quest and its child the shell's environment", async () => {
  const world = await createWorld({
    scenario: [
      discovers(1, finding("a"), finding("b")),
      steers({ parallel: false }),
      builds("a", { waitFor: "go" }, notesDatabase),
      builds("b", notesDatabase),
    ],
  });
  const repo = await world.repo();
  const { id } = await launchQuest(world, { env: first });
  await world.waitForAgent({ waitingFor: "go" });
  await world.sidecar.control(id, "pause");

  await world.detritus(["resume", id], { env: second });
  await world.waitForAgent({ job: "build", resumed: true });
  world.release("go");

  expect((await world.sidecar.waitUntilEndedOrHeld(id)).status).toBe("done");
  const { items } = await world.sidecar.get("/api/runs");
  expect(items).toHaveLength(2);
  for (const run of items) expect(await databaseOf(repo, run)).toBe(second.DATABASE_URL);
});

test("`approve` brings back the values that work has lost, and swaps none", async () => {
  const world = await createWorld({ scenario: [{ job: "build", steps: [notesDatabase] }] });
  await world.repo();
  const launch = () => world.run({ noPlan: true, autonomyLevel: "L2", env: first });
  const [same, other] = [await launch(), await launch()];
  await world.sidecar.restart();

  await world.detritus(["approve", same.id], { env: first });
  await world.detritus(["approve", other.id], { env: { ...first, ...second } });

  await world.sidecar.waitForStatus(same.id, "done");
  expect((await waitForBlock(world, other)).reason.message).toContain("value of DATABASE_URL,");
  await world.detritus(["resume", other.id], { env: first });
  expect((await world.sidecar.waitUntilEndedOrHeld(other.id)).status).toBe("done");
});

test("a followed pull request whose work has lost a value says so, and its follow-up waits for a shell", async () => {
  const world = await createWorld({
    github: true,
    env: { CANDYLAND_PR_POLL_MS: "300" },
    scenario: [{ job: "build", steps: [notesDatabase, { write: { "{{runId}}.txt": "" } }] }],
  });
  const { remote } = await world.repo();
  const { id } = await world.run({ noPlan: true, follow: true, env: first });
  const [pull] = remote.pulls;
  const round = async (n: number) => {
    remote.checks.push({ commit: (await remote.branches())[pull.head], name: "unit", result: "failure" });
    const rounds = async () => (await world.sidecar.get("/api/runs?mode=follow-up")).items.reverse();
    return world.sidecar.waitUntilEndedOrHeld((await until(`round ${n}`, async () => (await rounds())[n - 1])).id);
  };
  await world.sidecar.restart();

  const notice = await world.sidecar.waitForEvent(id, ({ data }) => data.message?.includes("DATABASE_URL"));
  expect(notice.data.message).toContain(`detritus follow ${id}`);
  const blocked = await round(1);
  expect(blocked.reason.code).toBe("environment");

  await world.detritus(["resume", blocked.id], { env: second });
  await world.sidecar.waitForStatus(blocked.id, "done");
  expect((await round(2)).status).toBe("done");
  expect(await remote.files(pull.head)).toMatchObject({ "database.txt": `${second.DATABASE_URL}\n` });
});

test("work that waits for a usage limit is blocked at once by a restart without its values", async () => {
  const world = await createWorld({
    scenario: [{ job: "build", steps: [{ fault: "usage-limit", resetsInSeconds: 3600 }] }],
  });
  await world.repo();
  const run = await world.launch({ noPlan: true, env: first });
  await world.sidecar.waitForStatus(run.id, "waiting");

  await world.sidecar.restart();

  expect(await world.sidecar.record(run.id)).toMatchObject({ status: "blocked", reason: { code: "environment" } });
});

test("an agent that outlives a crash cannot start a sidecar in its work's environment", async () => {
  // In the sandbox, nothing outlives a crash.
  const world = await createWorld({ env: { CANDYLAND_SANDBOX: "off" } });
  await world.repo();
  const [crashed, said] = [join(world.folder, "crashed"), join(world.folder, "said")];
  const up = `until test -e ${crashed}; do sleep 0.1; done; node ${programs.detritus} up >${said}.new 2>&1; mv ${said}.new ${said}`;
  world.setScenario([{ job: "build", steps: [{ bash: `(${up}) >/dev/null 2>&1 &`, times: 1 }, { waitFor: "never" }] }]);
  await world.launch({ noPlan: true, env: first });
  await world.waitForAgent({ waitingFor: "never" });
  await world.sidecar.kill();

  await world.exec("touch", [crashed]);
  await until("the agent's command to end", () => existsSync(said));

  expect(readFileSync(said, "utf8")).toContain("an agent or a check may not start it");
  expect(world.sidecar.isRunning).toBe(false);
  // Only a sidecar ends what the last one left.
  await world.sidecar.start();
});

test("a variable that points into the checkout never falls back on another target", async () => {
  const use = 'grep -q staging "$KUBECONFIG" && echo row >> "$DB_PATH"';
  const world = await createWorld({ scenario: [{ job: "build", steps: [{ bash: `${use} && touch a.txt` }] }] });
  const repo = await world.repo({ files: { ".gitignore": "kubeconfig\ndev.db\n" } });
  await repo.write({ kubeconfig: "staging\n", "dev.db": "" });
  const env = {
    CANDYLAND_SANDBOX_READ: join(repo.path, "kubeconfig"),
    KUBECONFIG: join(repo.path, "kubeconfig"),
    DB_PATH: join(repo.path, "dev.db"),
  };

  const run = await world.run({ noPlan: true, verify: [`${use} && test -s dev.db`], env });

  expect(run).toMatchObject({ status: "done", reason: null });
  expect(run.notices).toContainEqual(expect.stringContaining("In DB_PATH, the checkout's path becomes"));
  expect(readFileSync(env.DB_PATH, "utf8")).toBe("");
});

test("a secret that was stored by name alone is taken from the sidecar's shell once, and never swapped later", async () => {
  const world = await createWorld({ scenario: [{ job: "build", steps: [{ waitFor: "never" }] }] });
  await world.repo();
  const run = await world.launch({ noPlan: true });
  await world.waitForAgent({ job: "build" });
  await world.sidecar.kill();
  const env = JSON.stringify({ values: world.env, secretNames: ["API_TOKEN"] });
  withStore(storeFileOf(world), (sqlite) => sqlite.prepare("update inputs set env = ?").run(env));

  await world.sidecar.start({ env: first });
  await until("the coder to go on", () => world.agents({ job: "build" }).length === 2);
  await world.sidecar.restart({ env: { API_TOKEN: "quince-meadow-52" } });

  expect((await waitForBlock(world, run)).reason.message).toContain("value of API_TOKEN,");
});
