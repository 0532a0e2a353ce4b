import { readFileSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { greet, planOf, task, usesOf, waitForAgents, writeOwnFile } from "../../flows/agents/scenario.ts";
import { createWorld } from "../../support/world.ts";

const flagOf = ({ args }, flag) => args[args.indexOf(flag) + 1];

test("no more agents work than the limit, and a token opens only its agent's URLs, while that lives", async () => {
  const world = await createWorld({
    env: { CANDYLAND_CONCURRENCY: "2" },
    scenario: [planOf(task("a"), task("b"), task("c")), { job: "build", steps: [{ waitFor: "go" }, writeOwnFile] }],
  });
  await world.repo();
  const { id } = await world.launch();
  const [one, other] = await waitForAgents(world, 2, { waitingFor: "go" });
  const config = flagOf(one, "--mcp-config");
  const { Authorization } = JSON.parse(readFileSync(config, "utf8")).mcpServers.detritus.headers;
  const listTools = (path, authorization = Authorization) => {
    const headers = { authorization, accept: "application/json, text/event-stream" };
    return world.sidecar.request("POST", path, { jsonrpc: "2.0", id: 1, method: "tools/list" }, headers);
  };
  const own = [`/mcp/comms/${one.agentId}`, `/mcp/detritus/${one.agentId}`];
  const foreign = [`/mcp/comms/${other.agentId}`, `/mcp/detritus/${other.agentId}`, `/api/runs/${id}/stop`];
  const statuses = (paths, as?) => Promise.all(paths.map(async (path) => (await listTools(path, as)).status));

  expect(statSync(config).mode & 0o777).toBe(0o600);
  expect(await statuses([...own, ...foreign])).toEqual([200, 200, 401, 401, 401]);
  expect(await statuses(own, `Bearer ${world.sidecar.endpoint.token}`)).toEqual([401, 401]);
  expect((await listTools(own[0])).body.result.tools.find(({ name }) => name === "report").inputSchema).toMatchObject({
    type: "object",
    properties: { summary: { type: "string" } },
    required: ["summary"],
  });
  expect(world.agents({ job: "build" })).toHaveLength(2);
  world.release("go");

  await world.sidecar.waitForStatus(id, "done");
  expect(await statuses(own)).toEqual([401, 401]);
});

test("an agent gets its launch's provider settings and logins, but nothing of a parent conversation", async () => {
  const parents = { CLAUDECODE: "1", CLAUDE_PID: "1", CLAUDE_CODE_SESSION_ID: "1", CLAUDE_CODE_MESSAGING_SOCKET: "1" };
  const passed = { CLAUDE_CODE_USE_BEDROCK: "1", ANTHROPIC_API_KEY: "from-the-shell", GH_TOKEN: "a-dummy-login" };
  const world = await createWorld({
    env: { ...parents, ...passed },
    scenario: [{ job: "build", steps: [{ bash: "env" }, greet] }],
  });
  await world.repo({ files: { ".env": "ANTHROPIC_API_KEY=from-the-repo\n" } });

  const { code, stdout, stderr } = await world.detritus(["run", "Greet", "--no-plan"]);

  expect(code).toBe(0);
  expect(stdout + stderr).toMatch(/ANTHROPIC_API_KEY.*will be billed/s);
  const lines = usesOf(world.agents()[0], "Bash")[0].text.split("\n");
  const env = Object.fromEntries(lines.map((line) => line.split("=")));
  expect(env).toMatchObject(passed);
  expect(Object.keys(parents).filter((name) => name in env)).toEqual([]);
});

test("claude is given its role's model and turn limit, and a researcher is given the web", async () => {
  const world = await createWorld({ env: { CANDYLAND_MODEL: "sonnet", CANDYLAND_MAX_TURNS: "20" } });
  await world.repo();

  await world.detritus(["spawn", "researcher", "What is here?"]);

  const [researcher] = world.agents({ job: "research" });
  expect(["--model", "--max-turns", "--tools"].map((flag) => flagOf(researcher, flag))).toEqual([
    "sonnet",
    "23",
    "Bash,Read,WebFetch,WebSearch",
  ]);
});
