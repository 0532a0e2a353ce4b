import { isEnded } from "@candyland/contracts";
import fc from "fast-check";
import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { until } from "../../support/until.ts";
import { upgrade } from "../user-actions.ts";
import { buildsItsFile, decides, finds, plans, task } from "./scenario.ts";

const SEED = Number(process.env.SEQUENCE_SEED ?? 1);
const RUNS = Number(process.env.SEQUENCE_RUNS ?? 4);
const MS_PER_RUN = 180_000;

/** Each coder also rewrites its own line of one shared file, so that their changes have to be merged. */
const TASKS = { a: [], b: [], c: ["a"] };
const IDS = Object.keys(TASKS);
const sharedFile = (state) => IDS.map((id) => `${id} ${state}\n-\n-\n`).join("");

/** What can happen from outside, while the run stands at one of its stops. */
const interruptions = {
  async pause({ world, id }, goOn) {
    const { status } = await world.sidecar.request("POST", `/api/work/${id}/pause`, {});
    if (status === 409) return;
    await goOn();
    if ((await world.sidecar.record(id)).status === "paused") await world.sidecar.control(id, "resume");
  },
  restart: ({ world }) => world.sidecar.restart(),
  upgrade: ({ world }) => upgrade(world),
  "move base": ({ addToBase }) => addToBase(),
  /** Purges every file that was added after the first commit. */
  async "rewrite base"({ remote, addToBase }) {
    await remote.git("update-ref", "refs/heads/main", await remote.git("rev-list", "--max-parents=0", "main"));
    await addToBase();
  },
};

const stops = ["plan", ...IDS.map((id) => `build ${id}`), "decide", "blocked", "review", "fix", "needs-approval"];
/** A task's first coder may escalate, and this is what the tech lead then decides. */
const decision = fc.constantFrom(null, "answer", "replan", "hard-blocker");

const sequence = fc
  .record({
    level: fc.constantFrom("L3", "L2"),
    decisions: fc.record({ a: decision, b: decision, c: decision }),
    needsFix: fc.boolean(),
  })
  .chain((run) => {
    const at = fc.constantFrom(...stops.filter((stop) => comesTo(run, stop)));
    const interruption = fc.record({ at, what: fc.constantFrom(...Object.keys(interruptions)) });
    // A fourth restart within one step would be taken for a crash loop.
    return fc.array(interruption, { minLength: 1, maxLength: 3 }).map((events) => ({ ...run, events }));
  });

function comesTo({ level, decisions, needsFix }, stop) {
  const decided = Object.values(decisions);
  const conditions = {
    decide: decided.some(Boolean),
    blocked: decided.includes("hard-blocker"),
    fix: needsFix,
    "needs-approval": level === "L2",
  };
  return conditions[stop] ?? true;
}

/** Pairs that are worth playing under any seed. */
const examples = [
  {
    level: "L3",
    decisions: { a: null, b: "hard-blocker", c: "replan" },
    needsFix: false,
    events: [{ at: "review", what: "rewrite base" }],
  },
  {
    level: "L2",
    decisions: { a: null, b: null, c: null },
    needsFix: true,
    events: [
      { at: "fix", what: "upgrade" },
      { at: "needs-approval", what: "rewrite base" },
      { at: "needs-approval", what: "upgrade" },
    ],
  },
];

/** Every agent waits for the test before it acts. */
function scenarioOf({ decisions, needsFix }) {
  const planAfter = (done) => ({
    ...plans(
      ...IDS.filter((id) => !done.includes(id)).map((id) =>
        task(id, { files: [`${id}.txt`], deps: TASKS[id].filter((dep) => !done.includes(dep)) }),
      ),
    ),
    when: Object.fromEntries(done.map((id, place) => [`completed.${place}.id`, id])),
  });
  const editsShared = { bash: "sed -i 's/^{{task.id}} .*/{{task.id}} done/' shared.txt" };
  const escalations = IDS.filter((id) => decisions[id]).flatMap((id) => [
    {
      job: "build",
      when: { task: id },
      times: 1,
      steps: [{ write: { [`${id}.txt`]: "half\n" } }, { escalate: { kind: "technical", question: `What of ${id}?` } }],
    },
    { ...decides(decisions[id]), when: { question: `What of ${id}?` } },
  ]);
  const rules = [
    ...[["a", "b"], ["a", "c"], ["a"], ["b"], []].map(planAfter),
    ...escalations,
    { job: "build", steps: [...buildsItsFile.steps, editsShared] },
    ...(needsFix ? [finds("It lacks a note.", { times: 1 })] : []),
    { job: "review" },
    { job: "fix", steps: [{ write: { "note.txt": "note\n" } }] },
  ];
  return rules.map((rule) => ({ ...rule, steps: [{ waitFor: "{{agentId}}" }, ...(rule.steps ?? [])] }));
}

/** The next place at which the run stands still, with the way to let it go on; or its record, once it has ended. */
function nextStop(world, id, released: Set<string>) {
  return until(`${id} to stand still`, async () => {
    const agent = world.agents(({ waitingFor }) => waitingFor && !released.has(waitingFor))[0];
    if (agent) {
      const goOn = async () => released.add(agent.waitingFor) && world.release(agent.waitingFor);
      return { at: agent.job === "build" ? `build ${agent.task}` : agent.job, goOn };
    }
    const record = await world.sidecar.record(id);
    if (isEnded(record.status)) return { record };
    if (record.status === "blocked") expect(record.reason).toMatchObject({ code: "hard-blocker" });
    const control = { blocked: "resume", "needs-approval": "approve" }[record.status];
    return control && { at: record.status, goOn: () => world.sidecar.control(id, control) };
  });
}

async function runSequence(world, { level, events }) {
  const { remote } = await world.repo({ remote: "bare", files: { "shared.txt": sharedFile("to do") } });
  let added = 0;
  const addToBase = () => remote.commit({ [`base-${++added}.txt`]: `${added}\n` });
  await addToBase();
  const { id } = await world.launch({ autonomyLevel: level });

  const released = new Set<string>();
  let due = events;
  for (;;) {
    const { at, goOn, record } = await nextStop(world, id, released);
    if (record) return record;
    for (const { what } of due.filter((event) => event.at === at))
      await interruptions[what]({ world, id, remote, addToBase }, goOn);
    due = due.filter((event) => event.at !== at);
    await goOn();
  }
}

async function deliversExactlyItsWork(given) {
  let tearDown = async (_context) => {};
  const world = await createWorld({ scenario: scenarioOf(given) }, { onTestFinished: (hook) => (tearDown = hook) });
  const result = { state: "fail" };
  try {
    const { status, reason, branches } = await runSequence(world, given);
    expect({ status, reason }).toEqual({ status: "done", reason: null });

    const [repo] = world.checkouts;
    const [{ name }] = branches;
    const [, ...parents] = (await repo.git("rev-list", "--parents", "-1", name)).split(" ");
    // A purged file can come back only through a parent that the base no longer has, or as part of the change.
    expect(parents).toEqual([expect.toBeOneOf((await repo.remote.git("rev-list", "main")).split("\n"))]);
    const changed = (await repo.git("diff", "--name-only", `${name}~`, name)).split("\n");
    const own = IDS.map((id) => `${id}.txt`);
    expect(changed.filter((file) => file !== "note.txt")).toEqual([...own, "shared.txt"]);
    const texts = await repo.git("show", ...[...own, "shared.txt"].map((file) => `${name}:${file}`));
    expect(`${texts}\n`).toBe(`${IDS.join("\n")}\n${sharedFile("done")}`);
    if (world.agents({ job: "fix", reported: true }).length > 0) expect(changed).toContain("note.txt");
    result.state = "pass";
  } finally {
    // It holds the delivery to the finished tasks and to the approvals.
    await tearDown({ task: { result } });
  }
}

test(
  "whatever happens to a run, it delivers all of its work and nothing else, as one commit on the base",
  { timeout: (RUNS + examples.length) * MS_PER_RUN },
  () =>
    fc.assert(fc.asyncProperty(sequence, deliversExactlyItsWork), {
      seed: SEED,
      numRuns: RUNS + examples.length,
      examples: examples.map((example) => [example]),
      // A sequence is short already, and each try at shrinking it would take a whole run.
      endOnFailure: true,
    }),
);
