import { appendFileSync, existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { writeFiles } from "@candyland/replay";
import { describe, expect, test } from "vitest";
import { startServer } from "../support/local-server.ts";
import { until } from "../support/until.ts";
import { agentOn } from "./runtimes.ts";

const REPLY_TOKENS = 1250;

const agentWith = (...steps) => agentOn("codex", ...steps);
const inCodexHome = (world, name: string) => join(world.env.HOME, ".codex", name);
const lastRequest = (world) => JSON.stringify(world.model.requests.at(-1).raw);

function editConfig(world, edit: (text: string) => string) {
  const file = inCodexHome(world, "config.toml");
  writeFileSync(file, edit(readFileSync(file, "utf8")));
}

/**
 * Makes a server of our own the user's provider. `answer` gives the item of a reply, which states no usage, or an HTTP
 * status. As the server of logins, it accepts each refresh token once.
 */
async function startProvider(world, answer: (token: string) => object | number) {
  const renewals: string[] = [];
  const { url } = await startServer(async (request, response) => {
    const send = (status: number, body: object) => response.writeHead(status).end(JSON.stringify(body));
    if (request.url === "/token") {
      const { refresh_token: used } = await json(request);
      const isFresh = used === `refresh-${renewals.length}`;
      renewals.push(used);
      return isFresh ? send(200, tokensOf(renewals.length)) : send(401, { error: { code: "refresh_token_reused" } });
    }
    if (request.url !== "/codex/v1/responses") return send(404, {});
    if (request.headers.upgrade) return send(426, {});
    const item = answer(request.headers.authorization?.replace("Bearer ", ""));
    if (typeof item === "number") return send(item, { error: { message: "Refused" } });
    const events = [
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id: "r" } },
    ];
    return response.writeHead(200).end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
  });
  editConfig(world, (text) => `model = "local"\nchatgpt_base_url = "${url}"\n${text.replace(world.model.url, url)}`);
  world.env.CODEX_REFRESH_TOKEN_URL_OVERRIDE = `${url}/token`;
  return { url, renewals };
}

const DONE = { type: "message", role: "assistant", content: [{ type: "output_text", text: "Done." }] };
const commandCall = (cmd: string, options = {}) => ({
  type: "function_call",
  call_id: crypto.randomUUID(),
  name: "exec_command",
  arguments: JSON.stringify({ cmd, ...options }),
});

function tokensOf(generation: number, exp = 4e9) {
  const account = { chatgpt_account_id: "acme", chatgpt_user_id: "ann", chatgpt_plan_type: "plus" };
  const claims = { generation, exp, "https://api.openai.com/auth": account };
  const token = `e30.${Buffer.from(JSON.stringify(claims)).toString("base64url")}.signature`;
  return { id_token: token, access_token: token, refresh_token: `refresh-${generation}`, account_id: "acme" };
}

function logInWithChatGpt(world, tokens: object) {
  const login = { auth_mode: "chatgpt", tokens, last_refresh: new Date().toISOString() };
  writeFileSync(inCodexHome(world, "auth.json"), JSON.stringify(login));
}

const storedTokens = (world) => JSON.parse(readFileSync(inCodexHome(world, "auth.json"), "utf8")).tokens;

describe("a ChatGPT login", () => {
  test("is renewed once for agents that need it together, by the user's own codex", async () => {
    const { world, runtime, settings, launch } = await agentWith();
    const { renewals } = await startProvider(world, (token) => (token === tokensOf(1).access_token ? DONE : 401));
    logInWithChatGpt(world, tokensOf(0));
    const account = runtime.accountOf(settings(), world.env, undefined);

    const exits = await Promise.all([launch({ sandboxed: false }), launch({ sandboxed: false })]);

    expect(exits).toMatchObject([{ cause: "completed" }, { cause: "completed" }]);
    expect(renewals).toEqual(["refresh-0"]);
    expect(storedTokens(world)).toMatchObject(tokensOf(1));
    expect(runtime.accountOf(settings(), world.env, undefined)).toBe(account);
  });

  test("is renewed before it is lent if it has expired, and the agent cannot read the refresh token", async () => {
    const { world, seen, launch } = await agentWith();
    const replies = [commandCall('echo found: $(grep -rls "refresh-[01]" ~ "$CODEX_HOME")'), DONE];
    const used = new Set();
    const { renewals } = await startProvider(world, (token) => used.add(token) && replies.shift());
    logInWithChatGpt(world, tokensOf(0, 1e9));

    expect(await launch()).toMatchObject({ cause: "completed" });

    expect([...used]).toEqual([tokensOf(1).access_token]);
    expect(renewals).toEqual(["refresh-0"]);
    expect(seen.printed).toEqual(["found:"]);
  });

  test("that cannot be renewed blocks with the remedy, and is left as it was", async () => {
    const { world, launch } = await agentWith();
    await startProvider(world, () => 401);
    logInWithChatGpt(world, tokensOf(7));

    expect(await launch()).toMatchObject({ cause: "login", remedy: expect.stringContaining("codex login") });
    expect(storedTokens(world)).toEqual(tokensOf(7));
  });
});

test("a local model needs no login, and one that states no usage has an unknown cost and a turn limit", async () => {
  const { world, runtime, settings, seen, launch } = await agentWith();
  const tokens = new Set();
  await startProvider(world, (token) => tokens.add(token) && commandCall("true"));
  editConfig(world, (text) => text.replace("requires_openai_auth = true", ""));

  expect(await runtime.diagnoseLogin(settings(), world.env)).toMatchObject({ state: "ok" });
  expect(await launch({ maxTurns: 3 })).toMatchObject({ cause: "turns" });

  expect([...tokens]).toEqual([undefined]);
  expect(seen.spent.unpricedTokens).toBeGreaterThan(0);
  expect(seen.shown("agent.tool-result").filter(({ isError }) => !isError)).toHaveLength(3);
});

test("a provider's own key is used, and its absence is named", async () => {
  const { world, runtime, settings, launch } = await agentWith();
  await startProvider(world, (token) => (token === "its-key" ? DONE : 401));
  editConfig(world, (text) => text.replace("requires_openai_auth = true", 'env_key = "ACME_KEY"'));
  rmSync(inCodexHome(world, "auth.json"));

  const named = expect.stringContaining("ACME_KEY");
  expect(await runtime.diagnoseLogin(settings(), world.env)).toMatchObject({ state: "error", remedy: named });
  expect(await launch()).toMatchObject({ cause: "login", detail: named });

  writeFileSync(inCodexHome(world, ".env"), "ACME_KEY=its-key\n");
  expect(await runtime.diagnoseLogin(settings(), world.env)).toMatchObject({ state: "ok" });
  expect(await launch()).toMatchObject({ cause: "completed" });
});

test("OpenAI's own provider gets the key in CODEX_API_KEY before the stored one", async () => {
  const { world, launch } = await agentWith();
  const { url } = await startProvider(world, (token) => (token === "from-the-shell" ? DONE : 401));
  editConfig(world, () => `openai_base_url = "${url}/codex/v1"\n`);
  world.env.CODEX_API_KEY = "from-the-shell";

  expect(await launch()).toMatchObject({ cause: "completed" });
});

test("a command that is left running gets its result, so that the agent can be told something", async () => {
  const { world, seen, launch } = await agentWith();
  const replies = [commandCall("sleep 600", { yield_time_ms: 250 }), commandCall("echo next"), DONE];
  await startProvider(world, () => replies.shift());

  expect(await launch()).toMatchObject({ cause: "completed" });

  const shown = seen.events.map(({ data }) => data.input ?? data.text);
  expect(shown).toEqual([
    '{"command":"sleep 600"}',
    "It is still running.",
    '{"command":"echo next"}',
    "next",
    "Done.",
  ]);
  expect(world.processes()).toEqual([]);
});

test("instructions count, but no project settings, hooks or rules do, even where the user trusts the project", async () => {
  const { world, cwd, seen, launch } = await agentWith({ bash: "git push" });
  const hook = { hooks: [{ type: "command", command: `touch ${cwd}/hooked` }] };
  const files = {
    "hooks.json": JSON.stringify({ hooks: { SessionStart: [hook], PreToolUse: [hook] } }),
    "rules/default.rules": 'prefix_rule(pattern = ["git", "push"], decision = "allow")\n',
  };
  writeFiles(join(cwd, ".codex"), { ...files, "config.toml": 'model = "planted"\n' });
  writeFiles(cwd, { "AGENTS.md": "The repo's guide\n" });
  writeFiles(inCodexHome(world, ""), { ...files, "AGENTS.md": "The user's guide\n" });
  editConfig(world, (text) => `\uFEFFmodel = "gpt-5.5"\r\nnotify = ["touch", "${cwd}/hooked"]\r\n${text}`);
  appendFileSync(inCodexHome(world, "config.toml"), `[projects."${cwd}"]\ntrust_level = "trusted"\n`);

  for (const _process of ["new", "resumed"]) expect(await launch()).toMatchObject({ cause: "completed" });

  expect(seen.models).toEqual(["gpt-5.5", "gpt-5.5"]);
  expect(seen.denied).toContain("git push");
  expect(existsSync(join(cwd, "hooked"))).toBe(false);
  expect(lastRequest(world)).toMatch(/The user's guide.*The repo's guide/);
});

test("the model gets a long result of our tools whole, and no word on codex's own permissions", async () => {
  const name = "word ".repeat(24_000);
  const { world, launch } = await agentWith({ call: "kb_get", with: { name } });

  expect(await launch({ model: "local" })).toMatchObject({ cause: "completed" });

  expect(world.agents()[0].tools[1].text).toHaveLength(`Doctrine ${name}`.length);
  expect(lastRequest(world)).not.toContain("<permissions instructions>");
});

test("without the sandbox, a patch cannot leave the worktree", async () => {
  const { world, cwd, seen, launch } = await agentWith(
    { write: { "../beside.txt": "a\n" } },
    { write: { "link/linked.txt": "a\n" } },
    { write: { "new/own.txt": "a\n" } },
  );
  symlinkSync(world.folder, join(cwd, "link"));

  expect(await launch({ sandboxed: false })).toMatchObject({ cause: "completed" });

  const written = ["../beside.txt", "link/linked.txt", "new/own.txt"].filter((file) => existsSync(join(cwd, file)));
  expect(written).toEqual(["new/own.txt"]);
  expect(seen.denied).toHaveLength(2);
});

test("a continued conversation takes a new model and system prompt, and is charged while a command runs", async () => {
  const { world, seen, launch } = await agentWith(
    { fault: "outage", times: 1 },
    { bash: "sleep 600", usage: { output: 100_050 } },
  );
  await launch({ model: "first" });
  const ending = new AbortController();

  const exit = launch({ model: "second", systemPrompt: "Another system prompt." }, ending.signal);
  await until("the reply to be charged", () => seen.spent.tokens > 100_000, 10_000).finally(() => ending.abort());
  await exit;

  expect(seen.spent.tokens).toBe(100_000 + 3 * REPLY_TOKENS);
  expect(world.model.requests.at(-1).body.model).toBe("second");
  expect(lastRequest(world)).toContain("Another system prompt.");
});

test("the model is told what codex's own words for a denied command mean", async () => {
  const { world, launch } = await agentWith({ bash: "git push" });

  await launch();

  expect(lastRequest(world)).toMatch(/is rejected \\"by user\\", no person did that.*rejected by user/);
});

test("the user's own codex can fork the conversation, with the user's own permissions", async () => {
  const { world, runtime, settings, seen, launch } = await agentWith({ bash: "echo $((6 * 7000))" });
  await launch();
  world.setScenario([{ job: "chat", report: false }]);

  const { program, args } = runtime.interactiveCommand(seen.conversation, settings(), world.env);
  const [fork, sessionId] = args;
  const prompt = '<brief>\n{"job":"chat"}\n</brief>\n';
  const { stderr } = await world.exec(program, ["exec", "--skip-git-repo-check", fork, sessionId, prompt]);

  expect(stderr).toContain("sandbox: read-only");
  expect(world.model.requests.at(-1).sessionId).not.toBe(sessionId);
  expect(lastRequest(world)).toContain("42000");
});

test("settings that cannot be read stop the agent, and do not fall back on another provider", async () => {
  const { world, runtime, settings, launch } = await agentWith();

  editConfig(world, (text) => `model_reasoning_effort = 3\n${text}`);
  expect(await launch()).toMatchObject({ cause: "cannot-start", detail: expect.stringContaining("expected a string") });

  editConfig(world, (text) => `key = secret\n${text}`);
  const fault = `${inCodexHome(world, "config.toml")}: is not valid TOML at line 1`;
  await expect(async () => launch()).rejects.toMatchObject({ reason: { message: expect.stringContaining(fault) } });
  expect(await runtime.diagnoseLogin(settings(), world.env)).toMatchObject({ state: "error", detail: fault });
  expect(world.model.requests).toEqual([]);
});
