import { expect, test } from "vitest";
import { createWorld } from "../../support/world.ts";
import * as campaigns from "../campaigns/scenario.ts";
import { commits, PROMPT, project, promises, proof, testOf, withDouble, writes } from "../proofs/scenario.ts";
import { builds, discovers, finding, quest, steers } from "../quests/scenario.ts";
import { breaks, buildsItsFile, decides, plans, plansAndBuilds, task } from "../runs/scenario.ts";
import { greets, proposes, UNKNOWN_REPO } from "../trial/scenario.ts";
import { NO_SANDBOX, worldWithWorker } from "./with-worker.ts";

/** What differs between any two runs, or is meant to differ on a worker. */
const VARYING_FIELDS = /^(worker|remote|assumptions|worktree|path|seq|lines|at|\w+At|\w+Ms)$/;

const steadyFieldsOf = (value) =>
  value?.constructor === Object
    ? Object.fromEntries(
        Object.entries(value)
          .filter(([key]) => !VARYING_FIELDS.test(key))
          .sort(([a], [b]) => a.localeCompare(b)),
      )
    : value;

const masked = (value) =>
  JSON.stringify(value, (_, part) => steadyFieldsOf(part))
    .replace(/(candyland\/[\w-]+)-[0-9a-z]{5}\b/g, "$1")
    .replace(/(candyland:\w+-end) [\w-]*/g, "$1")
    .replace(/\b([raqc])-[0-9a-z]{10}\b/g, "$1-ID")
    .replace(/(?<!":)\b[0-9a-f]{7,64}\b/g, "HASH")
    .replace(/\/[\w/.-]*world-[\w/.-]+/g, "PATH")
    .replace(/(127\.0\.0\.1|localhost):\d+/g, "HOST")
    .replace(/(\/(?:event|check|proof)\/|"id":)\d+/g, (_, lead) => `${lead}0`);

/** Tasks, and the planner and the trial of the base, run side by side, so the order of lines is left out. */
const inAnyOrder = (items) => items.map(masked).sort();

/** All that the API says of a piece of work. */
async function shownOf({ sidecar, checkouts }, { id }) {
  const get = (what: string) => sidecar.get(`/api/work/${id}/${what}`);
  const agents = (await get("agents")).items;
  const trace = (await get("trace?payloads=true")).trim().split("\n").map(JSON.parse);
  // A remote run waits for its worker.
  const isWait = (line) => /"waiting"|run\.placed/.test(JSON.stringify(line));
  const commitLines = trace.filter(({ type }) => type === "commit");
  return {
    record: JSON.parse(masked(await sidecar.record(id))),
    agents: inAnyOrder(agents),
    briefs: inAnyOrder(await Promise.all(agents.map((agent) => sidecar.get(`/api/agents/${agent.id}/brief`)))),
    events: inAnyOrder((await sidecar.events(id)).filter((event) => !isWait(event))),
    checks: inAnyOrder((await get("checks")).items),
    proofs: inAnyOrder((await get("proofs")).items),
    diff: masked(await get("diff")),
    trace: inAnyOrder(trace.filter((line) => !isWait(line) && line.type !== "commit")),
    // A task's commit and the final one are the same commit if they are made within one second.
    tracedCommits: [...new Set(inAnyOrder(commitLines.map(({ taskId: _task, agentId: _agent, ...line }) => line)))],
    pulls: inAnyOrder(checkouts[0].remote.pulls.map(({ title, body, draft }) => ({ title, body, draft }))),
    commits: await checkouts[0].git("log", "--remotes", "--format=%an %ae %B %T").then(masked),
  };
}

/** Plays `story` here and on a worker, expects the same record of both, and returns the worker's. */
async function expectSameRecord({ scenario, files = {}, env = {} }, story) {
  const play = async (world, remote: boolean) => {
    const repo = await world.repo({ files });
    const work = await story(world, { remote });
    await repo.git("fetch");
    return { work, shown: await shownOf(world, work) };
  };
  const { world, machine } = await worldWithWorker({ scenario, env, github: true });
  const [local, remote] = await Promise.all([
    play(await createWorld({ scenario, env: { ...NO_SANDBOX, ...env }, github: true }), false),
    play(world, true),
  ]);

  expect(remote.shown).toEqual(local.shown);
  expect(machine.agents({ job: "review" })).not.toEqual([]);
  return { world, work: remote.work };
}

test("a run with proofs, pictures, a warning, a fix and a rework has the same record on a worker", async () => {
  const draws = `const folder = process.env.CANDYLAND_EVIDENCE;
    if (folder) require("fs").writeFileSync(folder + "/page.png", typeof lib.double);
    if (lib.double?.(2) !== 4) process.exit(1);`;
  const blocker = { severity: "blocker", file: "src/lib.js", issue: "Say so in the README." };
  const report = { summary: "Done.", proofs: [proof("double")], warnings: ["The README is wrong."] };
  const scenario = [
    promises(commits("double")),
    writes({ ...withDouble, "test/double.js": testOf(draws) }, [], { report }),
    { job: "review", when: { round: 1 }, report: { summary: "Not yet.", findings: [blocker] } },
    { job: "fix", steps: [{ write: { "README.md": "Il double.\n" } }], when: { told: "In French" } },
    { job: "fix", steps: [{ write: { "README.md": "It doubles.\n" } }] },
  ];

  const { world, work } = await expectSameRecord({ scenario, files: project }, async (world, where) => {
    const { id } = await world.run({ prompt: PROMPT, autonomyLevel: "L2", ...where });
    await world.sidecar.control(id, "reject", { rework: "In French" });
    await world.sidecar.waitForStatus(id, "needs-approval");
    await world.sidecar.control(id, "approve");
    return world.sidecar.waitForStatus(id, "done");
  });

  expect(work).toMatchObject({ status: "done", worker: "birch", reviews: [{}, {}, {}] });
  const [{ id }] = work.proofs[0].runs[0].pictures;
  expect(atob((await world.sidecar.get(`/api/runs/${work.id}/pictures/${id}`)).base64)).toBe("function");
  const { items } = await world.sidecar.get(`/api/runs/${work.id}/agents`);
  expect(items.map(({ job }) => job)).toEqual(["plan", "build", "review", "fix", "review", "fix", "review"]);
  expect(new Set(items.map(({ worker }) => worker))).toEqual(new Set(["birch"]));
});

test("a run that its tech lead builds has the same record on a worker", async () => {
  const scenario = [plansAndBuilds([{ write: { "hello.txt": "hi\n" } }])];

  const { world, work } = await expectSameRecord({ scenario }, (world, where) => world.run(where));

  expect(work).toMatchObject({ status: "done", builtBy: [{ runtime: "claude" }] });
  const { items } = await world.sidecar.get(`/api/runs/${work.id}/agents`);
  expect(items).toMatchObject([{ job: "plan", taskId: "main", result: "passed", worker: "birch" }, { job: "review" }]);
});

test("a retry of a stopped run that dropped a task has the same record on a worker", async () => {
  const scenario = [
    { ...plans(task("c")), when: { feedback: "saved work" } },
    plans(task("a"), task("b", { deps: ["a"] })),
    breaks("b"),
    { job: "repair", report: { summary: "No idea." } },
    buildsItsFile,
    decides("drop"),
  ];

  const { work } = await expectSameRecord(
    { scenario, env: { CANDYLAND_AGENT_ATTEMPTS: "1" } },
    async (world, where) => {
      const first = await world.run({ autonomyLevel: "L2", ...where });
      expect(first.tasks).toMatchObject([{ state: "done" }, { savedRef: expect.any(String) }]);
      await world.sidecar.control(first.id, "stop");
      const { id } = await world.sidecar.control(first.id, "retry");
      await world.sidecar.waitForStatus(id, "needs-approval");
      await world.sidecar.control(id, "approve");
      return world.sidecar.waitForStatus(id, "done");
    },
  );

  expect(work).toMatchObject({ status: "done", worker: "birch" });
});

test("a run whose commands an agent proposes has the same record on a worker, and later launches remember them", async () => {
  const scenario = [proposes(["sh tests/run.sh"]), greets];

  const { world } = await expectSameRecord({ scenario, files: UNKNOWN_REPO }, (world, where) =>
    world.run({ noPlan: true, ...where }),
  );

  const launch = { prompt: "Greet", folders: [world.checkouts[0].path] };
  expect((await world.sidecar.post("/api/runs/preview", launch)).repos).toMatchObject([
    { setup: ["touch prepared"], checks: ["sh tests/run.sh"], proposed: ["setup", "checks"] },
  ]);
});

test("a quest whose run asks a question and gives a warning has the same record on a worker", async () => {
  const scenario = [
    discovers(1, finding("a")),
    steers(),
    { ...builds("a"), when: { feedback: "Keep the name." }, report: { summary: "Done.", warnings: ["It is odd."] } },
    { job: "build", steps: [{ escalate: { kind: "definition", question: "Rename it?" } }] },
    { job: "decide", when: { role: "tech-lead" }, report: { action: "escalate", text: "Not mine to say." } },
    { job: "decide", report: { action: "answer", text: "Keep the name." } },
  ];

  const { work } = await expectSameRecord({ scenario }, quest);

  expect(work).toMatchObject({ status: "done", escalations: [{ answer: { text: "Keep the name." } }] });
  expect(work.notices).toContainEqual(expect.stringContaining("warns: It is odd."));
});

test("a campaign whose second child builds on the first has the same record on a worker", async () => {
  const { briefs, builds, campaign, child, commitment, decomposes, judges, satisfied } = campaigns;
  const scenario = [
    briefs([commitment("a"), commitment("b")]),
    decomposes([child("a"), child("b", { deps: ["a"] })]),
    builds("a"),
    builds("b"),
    judges([satisfied("a"), satisfied("b")]),
  ];

  expect((await expectSameRecord({ scenario }, campaign)).work.status).toBe("done");
});
