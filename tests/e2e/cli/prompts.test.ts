import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { breaks, buildsItsFile, plans, statesOf, task } from "../../flows/runs/scenario.ts";
import { CTRL_C, CTRL_D, startOnTerminal } from "../../support/terminal-session.ts";
import { createWorld } from "../../support/world.ts";

const CHOICES = "[r]etry / [e]dit / [s]kip / [a]bort:";
const GOAL = "New goal (empty to go back):";
const YES_OR_NO = "[y]es / [n]o:";

async function worldWith(scenario, attempts = "1") {
  const world = await createWorld({ scenario, env: { CANDYLAND_AGENT_ATTEMPTS: attempts } });
  await world.repo();
  return world;
}

const onlyRun = async (world) => (await world.detritus(["list", "--json"])).json[0];

describe.each([30, 140])("on a terminal of %i columns", (columns) => {
  test("a task is retried, edited and aborted, and the run is declined and then continued", async () => {
    const world = await worldWith([{ ...breaks("main"), times: 3 }, buildsItsFile]);
    const first = startOnTerminal(world, ["o", "Greet", "--no-plan", "--max-turns", "4"], { columns });
    await first.shows("failed and was rolled back");
    await first.answer(CHOICES, "x\r");
    await first.answer("Type one of r, e, s, a", "r\r");
    await first.shows("You chose to retry");
    await first.answer("rolled back", "e\r");
    await first.answer(GOAL, "Do less\r");
    await first.answer("rolled back: Do less", "abort\r");
    const aborted = await first.ended;
    expect(aborted.code).toBe(3);
    expect(existsSync(/Reason .*Its worktree is (.+)/.exec(aborted.text)[1])).toBe(true);

    for (const keys of ["n\r", CTRL_C]) {
      const declined = startOnTerminal(world, ["orchestrate"], { columns });
      await declined.answer(YES_OR_NO, keys);
      expect(await declined.ended).toMatchObject({ code: 0, text: expect.not.stringContaining("[✓]") });
      expect(await onlyRun(world)).toMatchObject({ status: "paused" });
    }

    const resumed = startOnTerminal(world, ["orc"], { columns });
    await resumed.answer(YES_OR_NO, "y\r");
    expect(await resumed.ended).toMatchObject({ code: 0, text: expect.stringContaining("[✓] Do less") });
    expect(world.agents({ job: "build" }).map(({ args }) => args.at(-1))).toEqual(["7", "7", "7", "7"]);
    expect((await world.detritus(["notices", "--json"])).json).toEqual([]);
  });

  test("Ctrl-C at the choice or the goal, and Ctrl-D, leave the task waiting", async () => {
    const world = await worldWith([breaks("main")]);
    const { id } = await world.run({ attended: true, noPlan: true });

    for (const dialogue of [
      { [CHOICES]: CTRL_C },
      { [CHOICES]: "e\r", [GOAL]: `half${CTRL_C}` },
      { [CHOICES]: CTRL_D },
    ]) {
      const terminal = startOnTerminal(world, ["watch", id], { columns });
      for (const [question, keys] of Object.entries(dialogue)) await terminal.answer(question, keys);
      expect(await terminal.ended).toMatchObject({ code: 3, text: expect.stringContaining(`decide ${id} retry`) });
    }
    expect(await onlyRun(world)).toMatchObject({ status: "needs-decision", checkpoints: [{ goal: "Add a greeting" }] });
  });
});

test("the checklist shows repairs and stays live over the question, which goes when it is settled elsewhere", async () => {
  const world = await worldWith(
    [
      plans(task("a"), task("b"), task("c", { deps: ["b"] })),
      breaks("b"),
      { job: "repair", steps: [{ waitFor: "repair" }] },
      { job: "build", steps: [{ waitFor: "go" }, ...buildsItsFile.steps] },
    ],
    "2",
  );
  const terminal = startOnTerminal(world, ["run", "Greet", "--attended"]);
  await terminal.shows("[▶] Write b (attempt 2, repairing)");
  world.release("repair");
  await terminal.answer(CHOICES, "re");
  world.release("go");
  await terminal.shows("[✓] Write a");

  const { id } = await onlyRun(world);
  expect(await world.detritus(["decide", id, "skip", "--task", "b"])).toMatchObject({ code: 0 });
  expect(await terminal.ended).toMatchObject({ code: 4, text: expect.stringContaining("settled elsewhere") });
  expect(statesOf(await onlyRun(world))).toEqual({ a: "done", b: "skipped", c: "blocked" });
});

test("a dumb terminal is asked without escape codes, and a log's own never reach it", async () => {
  const world = await worldWith([buildsItsFile]);
  const verify = String.raw`seq 100; printf '\033]0;title\007the\007 end\n'; test ! -e main.txt`;
  const { id } = await world.run({ attended: true, noPlan: true, verify: [verify] });

  const terminal = startOnTerminal(world, ["watch", id], { term: "dumb" });
  await terminal.answer(CHOICES, CTRL_C);
  const { code, raw } = await terminal.ended;
  expect(code).toBe(3);
  expect(raw).toContain("│ the� end");
  expect(raw).not.toContain("│ 50");
  expect(raw).not.toContain("\x1b");
});

test("unattended work never prompts", async () => {
  const world = await worldWith([breaks("main")]);
  const { ended } = startOnTerminal(world, ["run", "Greet", "--no-plan"]);
  expect(await ended).toMatchObject({ code: 1, text: expect.not.stringContaining("[r]etry") });
});

test("without a terminal the run waits, and says what to type", async () => {
  const world = await worldWith([{ ...breaks("main"), times: 1 }, buildsItsFile]);
  expect(await world.detritus(["orchestrate"])).toMatchObject({ code: 2 });

  const held = await world.detritus(["orchestrate", "Greet", "--no-plan"]);
  const { id, checkpoints } = await onlyRun(world);
  expect(held).toMatchObject({ code: 3, stdout: expect.stringContaining(`detritus decide ${id} retry`) });
  expect(held.stdout).toContain("Task main failed and was rolled back");

  for (const args of [["edit"], ["again"], ["skip", "--goal", "x"]]) {
    expect(await world.detritus(["decide", id, ...args])).toMatchObject({ code: 2 });
  }
  expect((await world.detritus(["decide", id, "abort"])).stdout).toContain(checkpoints[0].worktree);
  expect(await world.detritus(["decide", id, "retry"])).toMatchObject({ code: 1 });
  expect(await world.detritus(["o", "--max-turns", "4"])).toMatchObject({ code: 2 });
  expect(await world.detritus(["o", "--json"])).toMatchObject({ code: 3, json: { id, status: "paused" } });
  expect(await world.detritus(["o", "--yes", "--json"])).toMatchObject({ code: 0, json: { id, status: "done" } });
});

test("with no goal, an attended run on a pull request is found, and a newer unattended one is passed over", async () => {
  const scenario = [{ ...breaks("main"), times: 1 }, buildsItsFile];
  const world = await createWorld({ github: true, scenario, env: { CANDYLAND_AGENT_ATTEMPTS: "1" } });
  const { remote } = await world.repo();
  await remote.commit({ "first.txt": "" }, { branch: "feature" });
  await remote.openPull({ title: "Theirs", head: "feature", base: "main" });
  const { id } = await world.run({ attended: true, noPlan: true, pr: 1 });
  expect(await world.run({ noPlan: true, autonomyLevel: "L2" })).toMatchObject({ status: "needs-approval" });

  expect(await world.detritus(["o", "--json"])).toMatchObject({ code: 3, json: { id, status: "needs-decision" } });
});
