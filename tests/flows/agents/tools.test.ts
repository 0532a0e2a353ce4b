import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { agentRecords, greet, planOf, task, usesOf, waitForAgents, writeOwnFile } from "./scenario.ts";

const call = (tool, input = {}) => ({ call: tool, with: input });
const send = (to, body) => call("comms_send", { to, type: "note", body });
const answerOf = (agent, tool, n = 0) => JSON.parse(usesOf(agent, tool)[n].text);

test("a report is refused until the doctrine is fetched whole, and brief_get and check answer", async () => {
  const report = { report: { summary: "Done." } };
  const steps = [
    ...[call("kb_get", { name: "../nothing" }), call("kb_get", { name: "core/build" }), report],
    ...[call("kb_get", { names: ["core/coder", "core/proof"] }), call("brief_get")],
    ...[{ write: { broken: "" } }, call("check"), { bash: "mv broken fixed" }, call("check"), report],
  ];
  const world = await createWorld({
    env: { CANDYLAND_MODEL: "sonnet", CANDYLAND_REVIEWER_MODEL: "opus", CANDYLAND_CODER_MAX_TURNS: "20" },
    scenario: [{ job: "build", doctrine: false, steps }],
  });
  await world.repo();

  const { id, status } = await world.run({ noPlan: true });

  expect(status).toBe("done");
  const [coder, reviewer] = world.agents();
  expect(coder.tools.slice(0, 3)).toMatchObject([
    { isError: true },
    { isError: false },
    { isError: true, text: expect.stringMatching(/kb_get, and follow them: core\/coder, core\/proof\.$/) },
  ]);
  expect(answerOf(coder, "brief_get")).toEqual(coder.brief);
  expect([0, 1].map((n) => answerOf(coder, "check", n).checks[0].status)).toEqual(["red", "green"]);
  expect((await agentRecords(world, id))[0].doctrine).toEqual(
    ["core/build", "core/coder", "core/proof"].map((name) => ({ name, hash: expect.stringMatching(/[0-9a-f]{8}/) })),
  );
  // Each limit has a turn on top for the doctrine, and two for the report and the closing words.
  expect([coder, reviewer].map(({ model, maxTurns }) => [model, maxTurns])).toEqual([
    ["sonnet", 23],
    ["opus", 53],
  ]);
});

test("messages reach their addressee alone, and a proposal reaches the tech lead", async () => {
  const question = { escalate: { kind: "definition", question: "Which file?" } };
  const world = await createWorld({
    scenario: [
      planOf(task("a"), task("b"), task("later", { deps: ["a"] })),
      {
        job: "build",
        when: { task: "a" },
        steps: [
          { waitFor: "b-started" },
          ...[send("b", "for b"), send("later", "for later"), send("reviewer", "for review"), send("nobody", "lost")],
          call("graph_read"),
          { bash: "touch {{signals}}/sent" },
          writeOwnFile,
        ],
      },
      { job: "build", when: { feedback: "b.txt" }, steps: [call("comms_inbox"), call("comms_inbox"), writeOwnFile] },
      {
        job: "build",
        when: { task: "b" },
        steps: [{ bash: "touch {{signals}}/b-started" }, { waitFor: "sent" }, question],
      },
      { job: "build", steps: [call("graph_propose", { mutation: { add: "docs" } }), writeOwnFile] },
      { job: "decide", report: { action: "answer", text: "b.txt" } },
    ],
  });
  await world.repo();

  const run = await world.run();

  expect(run).toMatchObject({ status: "done", tasks: [{ id: "a" }, { id: "b" }, { id: "later" }] });
  const [a] = world.agents({ task: "a" });
  expect(usesOf(a, "comms_send").map(({ isError }) => isError)).toEqual([false, false, false, true]);
  expect(answerOf(a, "graph_read").tasks).toMatchObject([{ state: "running" }, { state: "running" }, { deps: ["a"] }]);
  const from = `${a.agentId} (coder of task a)`;
  const b = world.agents({ task: "b" }).at(-1);
  expect(b.brief.feedback).toEqual(["You asked: Which file?\nThe answer: b.txt", `Message (note) from ${from}: for b`]);
  expect([0, 1].map((n) => answerOf(b, "comms_inbox", n))).toEqual([[{ from, type: "note", body: "for b" }], []]);
  expect(world.agents({ task: "later" })[0].brief.feedback).toEqual([`Message (note) from ${from}: for later`]);
  expect(world.agents({ job: "review" })[0].brief.feedback).toEqual([`Message (note) from ${from}: for review`]);
  const toldToLead = world.agents({ job: "decide" }).flatMap(({ brief }) => [brief.question, ...brief.feedback]);
  expect(toldToLead.filter((text) => /\(proposal\).*"add":"docs"/.test(text))).toHaveLength(1);
});

test("a long intent is sent once, though it is also the instruction of the run and of its task", async () => {
  const world = await createWorld({ scenario: [{ job: "build", steps: [call("brief_get"), greet] }] });
  await world.repo();
  const prompt = `Greet.\n${"A line of the plan. ".repeat(300)}The end.`;

  await world.run({ prompt, noPlan: true });

  const [coder] = world.agents({ job: "build" });
  expect(coder.prompt.match(/The end\./g)).toHaveLength(1);
  expect(answerOf(coder, "brief_get")).toMatchObject({ intent: prompt, task: { instruction: prompt } });
});

test("two runs that both name a task a share no brief, inbox or branch", async () => {
  const steps = [{ waitFor: "both" }, call("brief_get"), call("comms_inbox"), { write: { "a.txt": "{{intent}}" } }];
  const world = await createWorld({
    scenario: [
      planOf(task("first"), task("a", { deps: ["first"] })),
      { job: "build", when: { task: "first" }, steps: [send("a", "{{intent}}"), writeOwnFile] },
      { job: "build", steps },
    ],
  });
  const repo = await world.repo();
  const runs = [await world.launch({ prompt: "first" }), await world.launch({ prompt: "second" })];
  await waitForAgents(world, 2, { waitingFor: "both" });
  world.release("both");

  for (const { id, prompt } of runs) {
    const { branches } = await world.sidecar.waitForStatus(id, "done");
    const [coder] = world.agents(({ task, brief }) => task === "a" && brief.runId === id);
    expect(answerOf(coder, "brief_get").intent).toBe(prompt);
    expect(answerOf(coder, "comms_inbox").map(({ body }) => body)).toEqual([prompt]);
    expect(await repo.git("show", `${branches[0].name}:a.txt`)).toBe(prompt);
  }
});
