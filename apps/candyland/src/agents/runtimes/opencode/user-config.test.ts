import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../store/fixtures/scratch-store.ts";
import { toolSources } from "./tool-sources.ts";
import { defaultModel, projectFilesIn, readUserConfig } from "./user-config.ts";

function homeWith(files: Record<string, string>) {
  const HOME = scratchFolder();
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(HOME, file)), { recursive: true });
    writeFileSync(join(HOME, file), text);
  }
  return { env: { HOME, TOKEN: "a-token" }, checkout: join(HOME, "app") };
}

test("a project's settings are merged over the user's, with comments, a BOM and CRLF", () => {
  const { env, checkout } = homeWith({
    ".config/opencode/opencode.jsonc":
      '\uFEFF{\r\n// Mine\r\n"model": "a/b", "plugin": ["p"], "provider": {"a": {"options": {"apiKey": "k"}}},}',
    "app/opencode.json": '{"model": "a/é", "provider": {"a": {"options": {"baseURL": "u"}}}}',
  });

  expect(readUserConfig(env, projectFilesIn(checkout))).toEqual({
    model: "a/é",
    provider: { a: { options: { apiKey: "k", baseURL: "u" } } },
    instructions: [],
    mcp: {},
  });
});

test("a broken file is named, and not quoted", () => {
  const { env } = homeWith({ ".config/opencode/opencode.json": '{"apiKey": secret}' });
  expect(() => readUserConfig(env)).toThrow(/opencode\.json: is not valid JSON$/);
});

test("with no model in the settings, the one last chosen in OpenCode counts", () => {
  const recent = [{ providerID: "ollama", modelID: "coder" }];
  const { env } = homeWith({ ".local/state/opencode/model.json": JSON.stringify({ recent }) });
  expect(defaultModel(readUserConfig(env), env)).toBe("ollama/coder");
});

test("MCP servers come from OpenCode's settings and from .mcp.json, and a fault in one spares the others", () => {
  const mcp = {
    local: { type: "local", command: ["serve", "--all"], environment: { KEY: "{file:key}" } },
    remote: { type: "remote", url: "https://example.com", headers: { Authorization: "Bearer {env:TOKEN}" } },
    broken: { type: "local" },
  };
  const { env, checkout } = homeWith({
    ".config/opencode/opencode.json": JSON.stringify({ mcp }),
    ".config/opencode/key": "a-key\n",
  });

  const servers = toolSources.servers(env, checkout, '{"mcpServers": {"repo": {"command": "own"}}}');

  expect(servers.get("local")()).toMatchObject({ command: "serve", args: ["--all"], env: { KEY: "a-key" } });
  expect(servers.get("remote")()).toMatchObject({ headers: { Authorization: "Bearer a-token" } });
  expect(servers.get("repo")()).toMatchObject({ command: "own" });
  expect(servers.get("broken")).toThrow(/the MCP server broken/);
});
