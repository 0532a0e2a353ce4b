import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startComms } from "../../packages/replay/src/fixtures/comms.ts";
import { programs } from "../support/programs.ts";
import { createWorld } from "../support/world.ts";
import { PROMPT } from "./runtimes.ts";

function runCodex(world, servers, model?: string) {
  const mcp = servers.flatMap(({ name, url }) => [
    "-c",
    `mcp_servers.${name}={url="${url}",bearer_token_env_var="TOKEN",required=true}`,
  ]);
  const args = ["exec", "--dangerously-bypass-approvals-and-sandbox", ...mcp, ...(model ? ["-m", model] : []), "-"];
  return world.exec(programs.codex, args, { input: PROMPT, env: { TOKEN: servers[0].token } });
}

function runOpenCode(world, servers) {
  const entry = ({ name, url, token }) => [
    name,
    { type: "remote", url, headers: { Authorization: `Bearer ${token}` } },
  ];
  const env = { OPENCODE_CONFIG_CONTENT: JSON.stringify({ mcp: Object.fromEntries(servers.map(entry)) }) };
  return world.exec(programs.opencode, ["run"], { input: PROMPT, env });
}

// Without a runtime in between, so that a fault of the scripted model is not taken for a runtime's.
test.each([
  ["codex", "tools in scripts", runCodex],
  ["codex", "tools that are searched for", (world, servers) => runCodex(world, servers, "gpt-5.5")],
  ["codex", "tools that are all listed", (world, servers) => runCodex(world, servers, "a-local-model")],
  ["opencode", "its own tools", runOpenCode],
] as const)("a scenario runs in %s, with %s", async (client, _tools, runClient) => {
  const steps = [
    { say: "Writing.", write: { "src/a.txt": "it's\n\n", "b.txt": "no newline" } },
    { bash: "cat b.txt" },
    { call: "Read", with: { file_path: "src/a.txt" } },
    { report: { summary: "" } },
    { report: { summary: "Written." } },
  ];
  const world = await createWorld({ agent: client, scenario: [{ job: "build", steps }] });
  const { servers, close } = await startComms();
  onTestFinished(close);

  const { code, stderr } = await runClient(world, servers);

  expect(code, stderr).toBe(0);
  expect(readFileSync(join(world.folder, "src/a.txt"), "utf8")).toBe("it's\n\n");
  expect(world.agents()).toMatchObject([{ client, cwd: world.folder, reported: true, finished: true }]);
  expect(world.agents()[0].tools).toMatchObject([
    { name: "kb_get", isError: false, text: "Doctrine core/coder" },
    { name: "Write", isError: false },
    { name: "Write", isError: false },
    { name: "Bash", isError: false, text: "no newline" },
    { name: "Read", isError: false, text: expect.stringContaining("it's") },
    { name: "report", isError: true, text: "summary: must not be empty" },
    { name: "report", isError: false, text: "Accepted." },
  ]);
});
