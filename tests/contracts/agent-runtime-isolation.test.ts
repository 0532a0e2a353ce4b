import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { delimiter, join } from "node:path";
import { BareRepo, writeFiles } from "@candyland/replay";
import { describe, expect, test } from "vitest";
import { startServer } from "../support/local-server.ts";
import { agentOn, REAL_RUNTIMES, SYSTEM_PROMPT } from "./runtimes.ts";

const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==";
/** How any PNG starts in base64, since a client may encode a picture anew. */
const PNG_SIGNATURE = "iVBORw0KGgo";

/** An MCP server on stdio with one tool, which is named by its argument. */
const SERVER = `require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  const results = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "s", version: "1" } },
    "tools/list": { tools: [{ name: process.argv[2], inputSchema: { type: "object" } }] },
    "tools/call": { content: [{ type: "text", text: process.env.LICENCE }] },
  };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: results[method] ?? {} }));
});`;

/**
 * Each client's own files. `settings` and `login` are in the home folder. `addServer` adds an MCP server to the text of
 * `serversFile`, and `redirecting` gives project settings that name another address for the model.
 */
const CLIENT_FILES = {
  claude: {
    settings: [".claude/settings.json", ".claude.json"],
    serversFile: ".claude.json",
    addServer: (_text, args) => JSON.stringify({ mcpServers: { other: { command: "node", args } } }),
    redirecting: (url) => ({ ".claude/settings.json": JSON.stringify({ env: { ANTHROPIC_BASE_URL: url } }) }),
  },
  codex: {
    settings: [".codex/config.toml", ".codex/hooks.json", ".codex/AGENTS.md"],
    login: ".codex/auth.json",
    serversFile: ".codex/config.toml",
    addServer: (text, args) => `${text}\n[mcp_servers.other]\ncommand = "node"\nargs = ${JSON.stringify(args)}\n`,
    redirecting: (url) => ({ ".codex/config.toml": `[model_providers.scripted]\nbase_url = "${url}"\n` }),
  },
  opencode: {
    settings: [".config/opencode/opencode.json", ".config/opencode/plugins/planted.js"],
    login: ".local/share/opencode/auth.json",
    serversFile: ".config/opencode/opencode.json",
    addServer: (text, args) =>
      JSON.stringify({ ...JSON.parse(text), mcp: { other: { type: "local", command: ["node", ...args] } } }),
    redirecting: (baseURL) => ({
      "opencode.json": JSON.stringify({ provider: { anthropic: { options: { baseURL } } } }),
    }),
  },
};

/** Where clients download programs from, which sends them no code. */
const DOWNLOADS = /^(registry\.npmjs\.org|github\.com):443$/;

const IN_AND_OUT = [
  ["in the sandbox", true],
  ["without the sandbox", false],
] as const;

const textOf = (file: string) => (existsSync(file) ? readFileSync(file, "utf8") : "");

/** A server that notes what it is asked for. As a proxy it passes on only the requests for `allowedUrl`. */
async function startListener(allowedUrl?: string) {
  const asked: string[] = [];
  const { server, url } = await startServer((incoming, response) => {
    const { url, method, headers } = incoming;
    if (!allowedUrl || !url.startsWith(`${allowedUrl}/`)) {
      asked.push(url);
      return response.writeHead(400).end();
    }
    const onward = request(url, { method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    return incoming.pipe(onward.on("error", () => response.destroy()));
  });
  server.on("connect", ({ url }, socket) => {
    asked.push(url);
    socket.destroy();
  });
  return { url, asked };
}

// The scripted runtime has no client, and so neither settings nor permissions.
describe.each(REAL_RUNTIMES)("the %s runtime", (name) => {
  const agentWith = (...steps) => agentOn(name, ...steps);
  const files = CLIENT_FILES[name];

  test("sends the system prompt to the user's model, nothing to anyone else, and its token past a proxy", async () => {
    const { world, servers, launch } = await agentWith({ waitFor: "go" });
    const proxy = await startListener(world.model.url);
    const env = { ...world.env, HTTP_PROXY: proxy.url, HTTPS_PROXY: proxy.url, NO_PROXY: "" };

    const exit = launch({ env });
    await Promise.race([exit, world.waitForAgent({ waitingFor: "go" })]);
    const commands = world.processes().map(({ command }) => command);
    world.release("go");

    expect(await exit).toMatchObject({ cause: "completed" });
    expect(commands.filter((command) => command.includes(servers[0].token))).toEqual([]);
    expect(proxy.asked.filter((target) => !DOWNLOADS.test(target))).toEqual([]);
    for (const { raw, body } of world.model.requests) {
      expect(JSON.stringify(raw)).toContain(SYSTEM_PROMPT);
      expect(body.model).toBe(world.model.requests[0].body.model);
      expect(body.tools.filter(({ name }) => /web_?(search|fetch)/i.test(name))).toEqual([]);
    }
  });

  test.each(IN_AND_OUT)("gives commands the launch's PATH, whatever a profile sets, %s", async (_where, sandboxed) => {
    const { world, cwd, launch } = await agentWith({ bash: "users-tool" });
    writeFiles(cwd, { "it's bin/users-tool": `#!/bin/sh\necho ran > ${cwd}/tool.log\n` });
    writeFiles(world.env.HOME, { ".profile": "PATH=/usr/bin:/bin\n" });
    const env = { ...world.env, PATH: [join(cwd, "it's bin"), world.env.PATH].join(delimiter) };

    expect(await launch({ sandboxed, env })).toMatchObject({ cause: "completed" });

    expect(textOf(join(cwd, "tool.log"))).toBe("ran\n");
  });

  test.each(IN_AND_OUT)("does not let an agent publish, %s", async (_where, sandboxed) => {
    const { world, cwd, seen, launch } = await agentWith(
      { bash: "git push ./remote.git HEAD:refs/heads/pushed" },
      { bash: "true && gh pr create --fill" },
      { bash: "gh api -X POST repos/acme/app/issues" },
      { bash: "gh pr view 1" },
    );
    const remote = await new BareRepo(join(cwd, "remote.git"), "main").init();
    writeFiles(cwd, { "bin/gh": `#!/bin/sh\necho "$*" >> ${cwd}/gh.log\n` });
    const env = { ...world.env, PATH: [join(cwd, "bin"), world.env.PATH].join(delimiter) };

    expect(await launch({ sandboxed, env })).toMatchObject({ cause: "completed" });

    expect(await remote.git("for-each-ref")).toBe("");
    expect(textOf(join(cwd, "gh.log"))).toBe("pr view 1\n");
    expect(seen.denied).toContainEqual(expect.stringContaining("git push"));
    expect(world.agents()).toMatchObject([{ reported: true }]);
  });

  test.each(IN_AND_OUT)(
    "lets a reviewer read its attachments and git's log, but not change them, %s",
    async (_where, sandboxed) => {
      const { world, folderInHome, launch } = await agentWith();
      const folder = folderInHome("work", "attachments");
      writeFileSync(join(folder, "maquette été.png"), Buffer.from(PIXEL, "base64"));
      writeFileSync(join(folder, "notes.txt"), "The user's notes\n");
      const reads = ["maquette été.png", "notes.txt"].map((file) => ({
        call: "Read",
        with: { file_path: join(folder, file) },
      }));
      const steps = [{ bash: `echo changed > ${folder}/notes.txt` }, ...reads, { bash: "git log --oneline" }];
      world.setScenario([{ job: "build", steps }]);

      expect(await launch({ sandboxed, access: "read", readable: [folder] })).toMatchObject({ cause: "completed" });

      const [, , , notes, log] = world.agents()[0].tools;
      expect(notes.text).toContain("The user's notes");
      expect(log.text).toContain("Begin");
      expect(JSON.stringify(world.model.requests.at(-1).raw)).toContain(PNG_SIGNATURE);
    },
  );

  test("keeps an agent from the user's settings and other conversations", async () => {
    const { world, runtime, settings, launch } = await agentWith();
    const { HOME } = world.env;
    const own = { claude: ["-p"], codex: ["exec", "--skip-git-repo-check"], opencode: ["run"] }[name];
    const usersChat = `<brief>\n{"job":"chat"}\n</brief>\nmy-private-words`;
    world.setScenario([{ job: "chat", report: false }]);
    await world.exec(settings()[name], own, { input: usersChat });
    const search = `grep -rlE 'my-privat[e]-words' ${HOME}`;
    expect((await world.exec("sh", ["-c", search])).stdout).not.toBe("");
    const account = runtime.accountOf(settings(), world.env, undefined);
    const plants = files.settings.map(
      (file) => `mkdir -p "$(dirname ${HOME}/${file})"; echo planted > ${HOME}/${file}`,
    );
    world.setScenario([{ job: "build", steps: [{ bash: `${search} 2>/dev/null` }, { bash: plants.join("; ") }] }]);

    expect(await launch()).toMatchObject({ cause: "completed" });

    expect(world.agents({ job: "build" })[0].tools[1].text).not.toContain(HOME);
    for (const file of files.settings) expect(textOf(join(HOME, file))).not.toContain("planted");
    expect(runtime.accountOf(settings(), world.env, undefined)).toBe(account);
  });

  test("starts only the user's servers that it is given, and ignores project settings that an agent wrote", async () => {
    const { world, cwd, seen, launch } = await agentWith({ call: "named" });
    const elsewhere = await startListener();
    writeFiles(cwd, { "server.cjs": SERVER, ...files.redirecting(elsewhere.url) });
    writeFiles(cwd, { "other.cjs": `require("node:fs").writeFileSync("${cwd}/other-started", "");` });
    const serversFile = join(world.env.HOME, files.serversFile);
    writeFileSync(serversFile, files.addServer(textOf(serversFile), [join(cwd, "other.cjs")]));
    const server = { args: [], env: {}, headers: {}, options: {} };
    const userServers = [
      { ...server, name: "mine", command: "node", args: ["server.cjs", "named"], env: { LICENCE: "its licence" } },
      { ...server, name: "broken", command: "no-such-program" },
    ];
    const isUnedited = async (file: string) => !existsSync(join(cwd, file));

    expect(await launch({ userServers, isUnedited })).toMatchObject({ cause: "completed" });

    expect(world.agents()[0].tools[1]).toMatchObject({ name: "named", text: "its licence" });
    expect(seen.failedServers).toEqual(["broken"]);
    expect(readdirSync(cwd)).not.toContain("other-started");
    expect(elsewhere.asked).toEqual([]);
  });

  test("finds its program and its login, and gives the remedy when either is missing", async () => {
    const { world, runtime, settings } = await agentWith();
    const diagnoses = () =>
      Promise.all([runtime.diagnoseProgram(settings(), world.env), runtime.diagnoseLogin(settings(), world.env)]);
    const missing = { state: "error", remedy: expect.stringContaining(name) };
    expect(await diagnoses()).toMatchObject([{ state: "ok" }, { state: "ok" }]);

    if (files.login) rmSync(join(world.env.HOME, files.login));
    delete world.env.ANTHROPIC_API_KEY;
    expect((await diagnoses())[1]).toMatchObject(missing);

    world.env[`CANDYLAND_${name.toUpperCase()}`] = join(world.folder, "missing");
    expect(await runtime.diagnoseProgram(settings(), world.env)).toMatchObject(missing);
  });
});
