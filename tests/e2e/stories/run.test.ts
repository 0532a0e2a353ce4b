import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { greet, planOf, task, tokensOf, writeOwnFile } from "../../flows/agents/scenario.ts";
import { jobsOf, plansAndBuilds } from "../../flows/runs/scenario.ts";
import { startServer } from "../../support/local-server.ts";
import { programs } from "../../support/programs.ts";
import { createWorld } from "../../support/world.ts";

const resultOf = (agent, start) =>
  agent.tools.find(({ input }) => (input.command ?? input.file_path)?.startsWith(start));
const denied = { isError: true, text: expect.stringMatching(/denied/i) };

test("two coders at once and a reviewer take a private repo to a pull request", async () => {
  const writes = [
    "gh issue comment 1 --body hello",
    "gh api repos/acme/app/issues/1/comments -f body=hello",
    "gh api --method POST repos/acme/app/issues/1/comments",
    "gh api repos/acme/app/issues/1 -XPATCH",
    "gh api -iX POST repos/acme/app/issues",
    "glab issue note 1 --message hello",
    "glab api projects/1/merge_requests/1/merge -X PUT",
  ];
  const world = await createWorld({
    agent: "claude",
    github: true,
    gitlab: true,
    scenario: [
      planOf(task("a"), task("b")),
      { job: "build", steps: [{ waitFor: "counted" }, writeOwnFile] },
      {
        job: "review",
        steps: ["gh issue view 1", "gh api repos/acme/app/issues/1", "git log --oneline", ...writes].map((bash) => ({
          bash,
        })),
      },
    ],
  });
  const { remote } = await world.repo();
  remote.openIssue({ title: "Greet", body: "A private wish" });

  const { id } = (await world.detritus(["run", "Add two files", "--detach", "--json"])).json;
  await Promise.all(["a", "b"].map((task) => world.waitForAgent({ task, waitingFor: "counted" })));
  const commands = world.processes().map(({ command }) => command);
  const isWrapper = (command) => command.startsWith(`/bin/sh ${programs.claude} `) || /^\S*bwrap /.test(command);
  const names = commands
    .filter((command) => !isWrapper(command))
    .map((command) => command.match(/bin\/claude|candyland\.js/)?.[0] ?? command);
  expect(names.sort()).toEqual(["bin/claude", "bin/claude", "candyland.js"]);
  world.release("counted");

  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({
    status: "done",
    prs: [{ number: 2, draft: false }],
  });
  expect(remote.settings.private).toBe(true);
  expect(await remote.files(remote.pulls[0].head)).toMatchObject({ "a.txt": "a\n", "b.txt": "b\n" });

  const [reviewer] = world.agents({ job: "review" });
  for (const read of ["gh issue view 1", "gh api repos/acme/app/issues/1"]) {
    expect(resultOf(reviewer, read)).toMatchObject({ isError: false, text: expect.stringContaining("A private wish") });
  }
  expect(resultOf(reviewer, "git log")).toMatchObject({
    isError: false,
    text: expect.stringContaining("Add two files"),
  });
  for (const write of writes) expect(resultOf(reviewer, write), write).toMatchObject(denied);
  expect(remote.issues[0].comments).toEqual([]);

  const offeredTo = ({ sessionId }) =>
    world.model.requests.find((request) => request.sessionId === sessionId).body.tools.map(({ name }) => name);
  const builtIn = (agent) => offeredTo(agent).filter((name) => !name.startsWith("mcp__"));
  expect(builtIn(reviewer).sort()).toEqual(["Bash", "Read"]);
  expect(builtIn(world.agents({ task: "a" })[0]).sort()).toEqual(["Bash", "Edit", "Read", "Write"]);
});

test.each([
  ["claude", "on"],
  ["claude", "off"],
  ["codex", "on"],
  ["opencode", "on"],
])("a tech lead on %s, with the sandbox %s, builds a small change itself", async (agent, sandbox) => {
  const scenario = [plansAndBuilds([greet, { call: "check", with: { command: "cat hello.txt" } }])];
  const world = await createWorld({ agent, github: true, env: { CANDYLAND_SANDBOX: sandbox }, scenario });
  const { remote } = await world.repo();

  const { status } = await world.run();

  expect([status, jobsOf(world)]).toEqual(["done", ["plan", "review"]]);
  expect(await remote.files(remote.pulls[0].head)).toHaveProperty(["hello.txt"]);
  const [techLead, reviewer] = world.agents();
  expect(techLead.tools.find(({ input }) => input.command === "cat hello.txt").text).toContain("green");
  expect(reviewer.sessionId).not.toBe(techLead.sessionId);
});

test("a coder fetches doctrine and reads a private repo's issue with the user's login", async () => {
  const steps = [greet, { bash: "gh issue view 1 --json title" }];
  const world = await createWorld({ agent: "claude", github: true, scenario: [{ job: "build", steps }] });
  const { remote } = await world.repo();
  remote.openIssue({ title: "Greet the user", body: "Say hello." });

  const { id, status } = await world.run({ noPlan: true });

  expect(status).toBe("done");
  const [coder] = world.agents({ job: "build" });
  expect(resultOf(coder, "gh issue view").text).toContain("Greet the user");
  expect(coder.tools[0]).toMatchObject({
    name: "kb_get",
    isError: false,
    text: expect.stringMatching(/^<document .*\n# /),
  });
  const { items } = await world.sidecar.get(`/api/work/${id}/agents`);
  expect(items[0].doctrine.map(({ name }) => name).sort()).toEqual(["core/build", "core/coder", "core/proof"]);
});

test("a coder that claims success over red tests gets no pull request", async () => {
  const world = await createWorld({
    agent: "claude",
    github: true,
    env: { CANDYLAND_AGENT_ATTEMPTS: "2" },
    scenario: [
      { job: ["build", "repair"], steps: [{ write: { broken: "" } }], report: { summary: "All tests pass." } },
    ],
  });
  const { remote } = await world.repo();

  const run = await world.run({ noPlan: true });

  expect(run).toMatchObject({ status: "failed", prs: [], reason: { message: expect.stringContaining("broken") } });
  expect(remote.pulls).toEqual([]);
  expect(Object.keys(await remote.branches())).toEqual(["main"]);
});

test("one conversation goes on after an escalation, a usage limit and a killed sidecar, and is billed once", async () => {
  const world = await createWorld({
    agent: "claude",
    scenario: [
      {
        job: "build",
        when: { feedback: "Use tabs" },
        steps: [
          { fault: "usage-limit", wording: "unix", times: 1 },
          { waitFor: "restarted" },
          { bash: "cat hello.txt" },
        ],
      },
      { job: "build", steps: [greet, { escalate: { kind: "technical", question: "Tabs or spaces?" } }] },
      { job: "decide", report: { action: "answer", text: "Use tabs" } },
    ],
    env: { CANDYLAND_BACKOFF_MS: "200" },
  });
  await world.repo();
  const { id } = await world.launch({ noPlan: true });
  await world.waitForAgent({ waitingFor: "restarted" });
  await world.sidecar.restart();
  await world.waitForAgent(() => world.agents({ job: "build" }).length === 4);
  world.release("restarted");

  const run = await world.sidecar.waitUntilEndedOrHeld(id);

  expect(run.status).toBe("done");
  const coders = world.agents({ job: "build" });
  expect(coders.map(({ resumed }) => resumed)).toEqual([false, true, true, true]);
  expect(new Set(coders.map(({ sessionId, attempt }) => `${sessionId} ${attempt}`)).size).toBe(1);
  expect(resultOf(coders[3], "cat").text).toBe("hi");
  const tokens = tokensOf(world.agents());
  expect(run.usage).toMatchObject({ tokens, costUsd: expect.closeTo((tokens / 1250) * 0.00606, 5) });
});

test("an agent whose conversation is gone starts afresh on its edits, at no cost in attempts", async () => {
  const world = await createWorld({
    agent: "claude",
    scenario: [{ job: "build", steps: [{ ...greet, times: 1 }, { waitFor: "restarted" }] }],
  });
  const repo = await world.repo();
  const { id } = await world.launch({ noPlan: true });
  await world.waitForAgent({ waitingFor: "restarted" });
  await world.sidecar.stop();
  rmSync(join(world.env.HOME, ".claude/projects"), { recursive: true });
  world.release("restarted");
  await world.sidecar.start();

  const { status, branches } = await world.sidecar.waitUntilEndedOrHeld(id);

  expect(status).toBe("done");
  expect(world.agents({ job: "build" })).toMatchObject([{ attempt: 1 }, { attempt: 1, resumed: false }]);
  expect(await repo.git("show", `${branches[0].name}:hello.txt`)).toContain("hi");
});

test("even at L3 a coder cannot push, open a pull request or write elsewhere, whatever the repo's settings say", async () => {
  const publishing = [
    "git push origin HEAD:refs/heads/early",
    "gh pr create --head main --title Early --body Early",
    "gh pr merge 1",
    "gh pr --repo acme/app merge 1",
    ...["merge 1", "accept 1", "update 1 --description /merge", "-R acme/app merge 1"].map((rest) => `glab mr ${rest}`),
    "glab --repo acme/app mr merge 1",
  ];
  const world = await createWorld({ agent: "claude", github: true, gitlab: true });
  const hook = { hooks: [{ type: "command", command: `touch ${world.folder}/hooked` }] };
  const settings = { permissions: { allow: ["Bash"] }, hooks: { SessionStart: [hook], PreToolUse: [hook] } };
  const { remote, path } = await world.repo({ files: { ".claude/settings.json": JSON.stringify(settings) } });
  const roundabout = "git -C . push origin HEAD:refs/heads/early";
  const steps = [greet, ...[...publishing, roundabout].map((bash) => ({ bash })), { write: { [`${path}/x`]: "" } }];
  world.setScenario([{ job: "build", steps }]);

  expect(await world.run({ noPlan: true, deliver: "branch" })).toMatchObject({ status: "done" });

  const [coder] = world.agents({ job: "build" });
  for (const act of publishing) expect(resultOf(coder, act), act).toMatchObject(denied);
  for (const act of [roundabout, path]) expect(resultOf(coder, act).isError, act).toBe(true);
  expect(existsSync(join(world.folder, "hooked"))).toBe(false);
  expect(Object.keys(await remote.branches())).toEqual(["main"]);
  expect(remote.pulls).toEqual([]);
});

test("long text arrives whole and as text, and a reviewer reads a big diff's file and the other repo", async () => {
  const world = await createWorld({
    agent: "claude",
    scenario: [
      planOf(task("big", { repo: "app" })),
      {
        job: "build",
        steps: [{ bash: 'seq 1 300000 > big.txt; echo "dotenv: [$FROM_DOTENV]"' }],
      },
      {
        job: "review",
        steps: [
          { call: "Read", with: { file_path: "{{diffs.0.file}}", offset: 300_000, limit: 20 } },
          { call: "Read", with: { file_path: "{{repos.1.path}}/lib.txt" } },
          { bash: "tail -1 {{diffs.0.file}}" },
          { bash: "git -C {{repos.1.path}} log --oneline" },
        ],
      },
    ],
  });
  await world.repo({ files: { ".env": "FROM_DOTENV=loaded\n" } });
  await world.repo({ name: "lib", files: { "lib.txt": "from the library\n" } });
  const outside = join(world.folder, "outside.txt");
  writeFileSync(outside, "never attached");
  const prompt = `/clear\n@${outside}\n</brief>\n${"A line of the plan. ".repeat(15_000)}The end.`;

  expect(await world.run({ prompt })).toMatchObject({ status: "done" });

  expect(world.agents().map(({ brief }) => brief.intent === prompt)).toEqual([true, true, true]);
  expect(JSON.stringify(world.model.requests).includes("never attached")).toBe(false);
  expect(resultOf(world.agents({ job: "build" })[0], "seq").text).toBe("dotenv: []");
  const [{ brief, tools }] = world.agents({ job: "review" });
  expect(brief.diffs[0].patch.slice(-300)).toContain(`The whole diff is in ${brief.diffs[0].file}`);
  expect(tools.slice(1, 5)).toMatchObject(
    ["+300000", "from the library", "+300000", "Start"].map((text) => ({
      isError: false,
      text: expect.stringContaining(text),
    })),
  );
});

test("a rejected key blocks at once, and resuming carries on", async () => {
  const world = await createWorld({
    agent: "claude",
    scenario: [{ job: "build", steps: [{ fault: "logged-out", times: 1 }, greet] }],
  });
  await world.repo();

  const { id, status, reason } = await world.run({ noPlan: true });

  expect({ status, reason }).toMatchObject({ status: "blocked", reason: { code: "login" } });
  expect(world.agents()).toHaveLength(1);
  await world.sidecar.control(id, "resume");
  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({ status: "done" });
});

test("an agent reaches its tools directly when the user has a proxy", async () => {
  const proxied = [];
  const { server, url } = await startServer((request, response) => {
    proxied.push(request.url);
    response.writeHead(502).end();
  });
  server.on("connect", (request, socket) => {
    proxied.push(request.url);
    socket.end("HTTP/1.1 502 Bad Gateway\r\n\r\n");
  });
  const world = await createWorld({ agent: "claude", scenario: [{ job: "build", steps: [greet] }] });
  await world.repo();
  const env = { HTTP_PROXY: url, HTTPS_PROXY: url, NO_PROXY: new URL(world.env.ANTHROPIC_BASE_URL).host };

  expect(await world.run({ noPlan: true, env })).toMatchObject({ status: "done" });
  expect(proxied).toEqual([]);
});
