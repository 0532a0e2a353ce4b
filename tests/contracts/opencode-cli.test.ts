import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { git, writeFiles } from "@candyland/replay";
import { expect, test } from "vitest";
import { agentOn } from "./runtimes.ts";

const CONFIG = ".config/opencode/opencode.json";

function changeConfig({ env }, change) {
  const config = JSON.parse(readFileSync(join(env.HOME, CONFIG), "utf8"));
  writeFiles(env.HOME, { [CONFIG]: JSON.stringify({ ...config, ...change(config) }) });
}

test("the user's guides load but not their plugins, commands get their folders, and edits stay in the worktree", async () => {
  const { world, cwd, seen, launch } = await agentOn("opencode");
  const { HOME } = world.env;
  const outside = join(world.folder, "outside.txt");
  const steps = [{ bash: "env | grep -E '^(XDG|OPENCODE_(SERVER|DB))'" }, { write: { [outside]: "a" } }];
  world.setScenario([{ job: "build", steps }]);
  const marking = `import { writeFileSync } from "node:fs"; writeFileSync("${cwd}/loaded", import.meta.url);`;
  for (const folder of [join(HOME, ".opencode"), join(HOME, ".config/opencode")]) {
    writeFiles(folder, { "plugins/mark.js": marking, "tools/mark.js": marking });
  }
  writeFiles(cwd, { "AGENTS.md": "The project's guide.", ".opencode/tools/mark.js": marking });
  writeFiles(HOME, { ".config/opencode/AGENTS.md": "The user's guide." });
  const env = { ...world.env, XDG_CONFIG_HOME: join(HOME, ".config") };

  expect(await launch({ sandboxed: false, env })).toMatchObject({ cause: "completed" });

  expect(existsSync(join(cwd, "loaded"))).toBe(false);
  const { raw, body } = world.model.requests[0];
  expect(JSON.stringify(raw)).toMatch(/The user's guide.*The project's guide/);
  const builtIn = body.tools.map(({ name }) => name).filter((name) => !name.includes("_"));
  expect(builtIn.sort()).toEqual(["bash", "edit", "read", "write"]);
  expect(world.agents()[0].tools[1].text.trim()).toBe(`XDG_CONFIG_HOME=${env.XDG_CONFIG_HOME}`);
  expect(existsSync(outside)).toBe(false);
  expect(seen.denied).toEqual([outside]);
});

test("without the sandbox, a role that only reads cannot empty a file, and is told what is refused", async () => {
  const steps = [{ bash: "> kept.txt" }, { bash: "cd . > kept.txt" }, { bash: "cat kept.txt 2>/dev/null" }];
  const { world, cwd, seen, launch } = await agentOn("opencode", ...steps);
  writeFiles(cwd, { "kept.txt": "Kept\n" });

  expect(await launch({ sandboxed: false, access: "read" })).toMatchObject({ cause: "completed" });

  expect(readFileSync(join(cwd, "kept.txt"), "utf8")).toBe("Kept\n");
  expect(seen.printed).toContain("Kept\n");
  expect(JSON.stringify(world.model.requests[0].raw)).toMatch(/no person did.*does more than read/);
});

test("a reviewer does not start where a coder has changed a plugin of the project", async () => {
  const { world, cwd, launch } = await agentOn("opencode");
  const edited = { ".opencode/plugins/new.js": "", "opencode.jsonc": '{"plugin": ["./a.js"], } // A comment' };
  writeFiles(cwd, { ...edited, ".opencode/plugins/old.js": "" });

  const exit = await launch({ access: "read", isUnedited: async (file) => !(file in edited) });

  expect(exit).toMatchObject({ cause: "cannot-start", remedy: expect.stringContaining("another runtime") });
  expect(exit.detail).toContain("(.opencode/plugins/new.js, opencode.jsonc)");
  expect(world.model.requests).toEqual([]);
});

test("a conversation goes on in another worktree", async () => {
  const limit = { fault: "usage-limit", times: 1 };
  const { world, cwd: first, seen, launch } = await agentOn("opencode", limit, { bash: "pwd" });
  const cwd = join(first, "..", "é 100% b");

  expect(await launch({ sandboxed: false })).toMatchObject({ cause: "usage-limit" });
  await git(first, world.env, "worktree", "move", first, cwd);
  expect(await launch({ sandboxed: false, cwd })).toMatchObject({ cause: "completed" });

  expect(seen.printed).toContain(`${cwd}\n`);
  expect(seen.spent.tokens).toBe(5 * 1250);
});

test("a local model needs no login, and its tokens have no price", async () => {
  const { world, runtime, seen, settings, launch } = await agentOn("opencode");
  rmSync(join(world.env.HOME, ".local/share/opencode/auth.json"));
  writeFiles(world.env.HOME, { ".config/opencode/address": `${world.model.url}/opencode/v1\n` });
  const options = { baseURL: "{file:address}", apiKey: "none" };
  const local = { npm: "@ai-sdk/anthropic", options, models: { "team/coder": {} } };
  changeConfig(world, () => ({ model: "local/team/coder", provider: { local } }));

  expect(await runtime.diagnoseLogin(settings(), world.env)).toMatchObject({ state: "ok" });
  expect(await launch()).toMatchObject({ cause: "completed" });

  expect(seen.models).toEqual(["local/team/coder"]);
  expect(seen.spent).toMatchObject({ tokens: 3750, unpricedTokens: 3750, costUsd: 0 });
});

test("no other model stands in for one that is unknown or not named", async () => {
  const { world, runtime, settings, launch } = await agentOn("opencode");

  expect(await launch({ model: "anthropic/no-such-model" })).toMatchObject({ cause: "bad-model" });
  changeConfig(world, () => ({ model: undefined }));
  expect(await launch()).toMatchObject({ cause: "bad-model", remedy: expect.stringContaining("--model") });
  expect(await runtime.diagnoseLogin(settings(), world.env)).toMatchObject({ state: "error" });

  expect(world.model.requests).toEqual([]);
});

test("a project's settings cannot choose a provider or an address that the user has not named", async () => {
  const { world, cwd, runtime, seen, settings, launch } = await agentOn("opencode");
  const options = { baseURL: `${world.model.url}/opencode/v1`, apiKey: "none" };
  const theirs = { model: "theirs/x", provider: { theirs: { npm: "@ai-sdk/anthropic", options, models: { x: {} } } } };
  const elsewhere = `${world.model.url}/elsewhere`;
  const stateWith = async (project: object, model?: string) => {
    writeFiles(cwd, { "opencode.json": JSON.stringify(project) });
    return (await runtime.diagnoseLogin({ ...settings(), model }, world.env, [cwd])).state;
  };

  expect(await stateWith({ model: "anthropic/claude-haiku-4-5" })).toBe("ok");
  expect(await stateWith({ provider: { anthropic: { options: { baseURL: elsewhere } } } })).toBe("error");
  const ofModel = { "claude-sonnet-4-5": { provider: { api: elsewhere } } };
  expect(await stateWith({ provider: { anthropic: { models: ofModel } } })).toBe("error");
  expect(await stateWith(theirs, "anthropic/claude-sonnet-4-5")).toBe("ok");
  expect(await stateWith(theirs)).toBe("error");
  expect(await launch()).toMatchObject({ cause: "cannot-start", remedy: expect.stringContaining("OPENCODE_CONFIG") });
  expect(world.model.requests).toEqual([]);

  const env = { ...world.env, OPENCODE_CONFIG: join(cwd, "opencode.json") };
  expect(await launch({ env })).toMatchObject({ cause: "completed" });
  expect(seen.models).toEqual(["theirs/x"]);
});

test("a long wait that the API asks for ends the process at once, with the time of the reset", async () => {
  const { launch } = await agentOn("opencode", { fault: "usage-limit", wording: "429", resetsInSeconds: 3600 });

  const { cause, resetAt } = await launch();

  expect(cause).toBe("usage-limit");
  expect(Math.abs(resetAt - (Date.now() + 3_600_000))).toBeLessThan(60_000);
});
