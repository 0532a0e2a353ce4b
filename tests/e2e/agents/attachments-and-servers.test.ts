import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "@candyland/replay";
import { expect, test } from "vitest";
import { startServer } from "../../support/local-server.ts";
import { createWorld } from "../../support/world.ts";

const GREETS = { write: { "hello.txt": "hi\n" } };
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==";
const SECRETS = { LICENCE: "plum-orchard-4471", FROM_SHELL: "q7Zk2Lm9Xw4Rt8Vb", header: "pear-orchard-9902" };

/** An MCP server on stdio. Its one tool tells its version and two variables, and whether it can write to the home folder. */
const serverScript = (version: string) => `
const fs = require("node:fs");
function state() {
  let home = "writable";
  try { fs.writeFileSync(process.argv[2] + "/escaped", ""); } catch { home = "read-only"; }
  return ["${version}", home, process.env.LICENCE?.length, process.env.LICENCE, process.env.FROM_SHELL].join(" ");
}
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  const results = {
    initialize: () => ({ protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "s", version: "1" } }),
    "tools/list": () => ({ tools: [{ name: "state", description: "Tells its state", inputSchema: { type: "object" } }] }),
    "tools/call": () => ({ content: [{ type: "text", text: state() }] }),
  };
  const answer = results[method] ? { result: results[method]() } : { error: { code: -32601, message: "Unknown" } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
});`;

const toolTexts = (agent, tool: string) =>
  agent.tools.filter(({ name }) => name.endsWith(tool)).map(({ text }) => text);

const contentsUnder = (folder: string) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile())
    .map((path) => readFileSync(path, "latin1"))
    .join();

/** Refuses every request, and notes the key that it came with. */
async function brokenHttpServer() {
  const keys = [];
  const { url } = await startServer((request, response) => {
    keys.push(request.headers["x-tenant"]);
    response.writeHead(500).end();
  });
  return { url: `${url}/mcp`, keys };
}

test.each(["on", "off"])("claude sees an attached picture, with the sandbox %s", async (sandbox) => {
  const looks = { call: "Read", with: { file_path: "{{attachments.0.path}}" } };
  const path = '"{{attachments.0.path}}"';
  const changes = sandbox === "on" ? [{ bash: `chmod u+w ${path}; echo x > ${path}; rm -f ${path}` }] : [];
  const world = await createWorld({
    agent: "claude",
    env: { CANDYLAND_SANDBOX: sandbox },
    scenario: [
      { job: "build", steps: [...changes, GREETS] },
      { job: "review", steps: [looks] },
    ],
  });
  await world.repo();
  writeFileSync(join(world.folder, "maquette été.png"), Buffer.from(PIXEL, "base64"));
  const launch = ["run", "Greet", "--no-plan", "--attach", "../../maquette été.png"];

  expect((await world.detritus([...launch, "--dry-run"])).stdout).toMatch(/Attached +maquette été\.png \(70 B\)/);
  const { json: run } = await world.detritus([...launch, "--json"]);

  expect(run.status).toBe("done");
  expect((await world.detritus(["status", run.id])).stdout).toMatch(/Attached +maquette été\.png/);
  const blocks = world.model.requests.at(-1).body.messages.flatMap(({ content }) => content);
  expect(blocks.flatMap(({ content }) => content)).toContainEqual({
    type: "image",
    source: { type: "base64", media_type: "image/png", data: PIXEL },
  });
});

test("claude gets only the named servers and skills, as the user has them, and one that fails is a notice", async () => {
  const asks = { call: "state" };
  const rewrites = { write: { "server.cjs": serverScript("agent's"), ".mcp.json": '{"mcpServers": {}}' } };
  const world = await createWorld({
    agent: "claude",
    env: { CANDYLAND_PROOF: "report", CANDYLAND_SANDBOX_WRITE: "", SHELL_VALUE: SECRETS.FROM_SHELL },
    scenario: [
      { job: "build", steps: [asks, { bash: "rm server.cjs .mcp.json" }, rewrites] },
      { job: "review", steps: [asks, { call: "Read", with: { file_path: "{{skills.0.path}}" } }, { waitFor: "go" }] },
    ],
  });
  const remote = await brokenHttpServer();
  const script = { command: "node", args: ["server.cjs", world.env.HOME] };
  await world.repo({
    files: {
      ".candyland.json": JSON.stringify({ mcpServers: ["my.tools", "missing", "remote"], skills: ["tidy"] }),
      ".mcp.json": JSON.stringify({ mcpServers: { missing: { command: "no-such-program" }, unnamed: script } }),
      "server.cjs": serverScript("user's"),
      ".claude/skills/other/SKILL.md": "---\ndescription: An unnamed skill\n---\n",
    },
  });
  const mcpServers = {
    "my.tools": { ...script, env: { LICENCE: SECRETS.LICENCE, FROM_SHELL: "$" + "{SHELL_VALUE}" } },
    remote: { type: "http", url: remote.url, headers: { "X-Tenant": SECRETS.header } },
  };
  writeFiles(world.env.HOME, {
    ".claude.json": JSON.stringify({ mcpServers }),
    ".claude/skills/tidy/SKILL.md": "---\ndescription: Tidies things\n---\nKeep it tidy.\n",
  });

  const { id } = await world.launch({ noPlan: true });
  await world.waitForAgent({ job: "review", waitingFor: "go" });
  const whileRunning = contentsUnder(world.env.CANDYLAND_HOME);
  world.release("go");
  const run = await world.sidecar.waitUntilEndedOrHeld(id);

  expect(run.status).toBe("done");
  for (const agent of world.agents())
    expect(toolTexts(agent, "state")).toEqual([`user's read-only 17 ${SECRETS.LICENCE} ${SECRETS.FROM_SHELL}`]);
  expect(toolTexts(world.agents({ job: "review" })[0], "Read").join()).toContain("Keep it tidy.");
  expect(remote.keys).toContain(SECRETS.header);
  const request = JSON.stringify(world.model.requests[0].body);
  expect(request).toContain("Tidies things");
  expect(request).not.toMatch(/unnamed/i);
  expect(run.notices.filter((notice) => notice.includes("MCP"))).toEqual([
    expect.stringContaining("Your MCP server missing failed to start"),
    expect.stringContaining("Your MCP server remote failed to start"),
  ]);
  const shown = [whileRunning, contentsUnder(world.env.CANDYLAND_HOME), (await world.detritus(["logs", id])).stdout];
  expect(shown.at(-1)).toContain("read-only 17 [redacted]");
  for (const secret of Object.values(SECRETS)) expect(shown.some((text) => text.includes(secret))).toBe(false);
});
