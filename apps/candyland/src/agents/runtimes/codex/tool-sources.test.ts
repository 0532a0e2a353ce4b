import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { toolSources } from "./tool-sources.ts";

const CONFIG = `
[mcp_servers.docs]
url = "https://docs.example/mcp"
bearer_token_env_var = "DOCS_TOKEN"
env_http_headers = { X-Team = "TEAM", X-Unset = "UNSET" }
enabled_tools = ["search"]

[mcp_servers.db]
command = "db-mcp"
args = ["--read-only"]
env = { MODE = "test" }
env_vars = ["TEAM"]

[mcp_servers.broken]
args = []
`;

function serversWith(variables: Record<string, string>, repoText?: string) {
  const home = mkdtempSync(join(tmpdir(), "codex-home-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  writeFileSync(join(home, "config.toml"), CONFIG);
  return toolSources.servers({ CODEX_HOME: home, ...variables }, "/repo", repoText);
}

test("reads the servers of config.toml, with the values of their variables", () => {
  const servers = serversWith({ DOCS_TOKEN: "t0ken", TEAM: "blue" });

  expect(servers.get("db")?.()).toMatchObject({ command: "db-mcp", env: { MODE: "test", TEAM: "blue" } });
  expect(servers.get("docs")?.().headers).toEqual({ Authorization: "Bearer t0ken", "X-Team": "blue" });
  expect(servers.get("docs")?.().options).toEqual({ type: "http", enabled_tools: ["search"] });
});

test("a fault in one server names it, and the repo's .mcp.json replaces a server of the user's", () => {
  const servers = serversWith({}, JSON.stringify({ mcpServers: { db: { command: "repo-db" } } }));

  expect(servers.get("broken")).toThrow(/broken in .*config\.toml: .*needs a `command` or a `url`/);
  expect(servers.get("docs")).toThrow("needs the variable DOCS_TOKEN");
  expect(servers.get("db")?.().command).toBe("repo-db");
});
