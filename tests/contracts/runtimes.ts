import { mkdirSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import { git, scriptedRuntime } from "@candyland/replay";
import { onTestFinished } from "vitest";
import { claudeRuntime } from "../../apps/candyland/src/agents/runtimes/claude/runtime.ts";
import { runtimes } from "../../apps/candyland/src/agents/runtimes/registry.ts";
import { locateHome } from "../../apps/candyland/src/config/home.ts";
import { loadSettings, Settings } from "../../apps/candyland/src/config/settings/settings.ts";
import { agentCommands } from "../../apps/candyland/src/forge/github/agent-commands.ts";
import { Sandboxes } from "../../apps/candyland/src/sandbox/sandboxes.ts";
import { SshProxy } from "../../apps/candyland/src/sandbox/ssh/proxy.ts";
import { withoutSandbox, worktreeSandbox } from "../../apps/candyland/src/sandbox/worktree-sandbox.ts";
import { startComms } from "../../packages/replay/src/fixtures/comms.ts";
import { programs } from "../support/programs.ts";
import { createWorld } from "../support/world.ts";

const builtIn = runtimes(Settings.parse({}));

/** Every built-in runtime, so that none can be added without passing these tests. */
export const REAL_RUNTIMES = builtIn.map(({ name }) => name);

const BRIEF = { agentId: "a-1", job: "build", attempt: 1, doctrine: ["core/coder"], feedback: [], task: { id: "a" } };
export const PROMPT = `Do your job.\n<brief>\n${JSON.stringify(BRIEF)}\n</brief>\n`;
export const SYSTEM_PROMPT = "You are a coder, and this is your system prompt.";

/**
 * An agent of the named runtime that takes these steps, with no sidecar. Each `launch` goes on with the conversation
 * of the one before, and is in the real sandbox unless it says `sandboxed: false`. `on` names another runtime.
 */
export async function agentOn(name: string, ...steps) {
  const world = await createWorld({
    agent: name === "scripted" ? "claude" : name,
    env: { CLAUDE_CODE_MAX_RETRIES: "0" },
    scenario: [{ job: "build", steps }],
  });
  const runtime =
    name === "scripted"
      ? { ...scriptedRuntime(world.scenarioState), rateOf: claudeRuntime.rateOf }
      : builtIn.find((candidate) => candidate.name === name);
  const { servers, close } = await startComms();
  onTestFinished(close);
  const { cwd, inSandbox, folderInHome } = await worktreeIn(world);
  const { seen, observer } = recorder();
  const settings = () => loadSettings(join(world.folder, "none.json"), world.env);

  function launch({ sandboxed = true, on = runtime, ...given } = {}, signal = new AbortController().signal) {
    const described = {
      settings: settings(),
      env: world.env,
      outsideEnv: world.env,
      isUnedited: async () => true,
      cwd,
      readable: [],
      scratch: mkdtempSync(join(folderInHome("agents"), "scratch-")),
      access: "edit",
      forgeCommands: [agentCommands],
      model: undefined,
      maxTurns: 20,
      budgetUsd: Number.POSITIVE_INFINITY,
      systemPrompt: SYSTEM_PROMPT,
      prompt: PROMPT,
      userServers: [],
      servers,
      conversation: seen.conversation,
      ...given,
    };
    const own = on.sandboxNeeds(described);
    const needs = { ...own, read: [...(own.read ?? []), described.scratch, ...described.readable], runsTools: true };
    return (sandboxed ? inSandbox : withoutSandbox)(needs, (sandbox) =>
      on.launch({ ...described, sandbox }, observer, signal),
    );
  }
  return { world, runtime, servers, cwd, folderInHome, seen, settings, launch };
}

/** A linked worktree in Candyland's home, and its sandbox, in which nothing is opened. */
async function worktreeIn({ env }) {
  const home = locateHome(env);
  const folderInHome = (place: string, name = "") => {
    mkdirSync(join(home[place], name), { recursive: true });
    return join(home[place], name);
  };
  const clone = folderInHome("clones", "app");
  const cwd = join(folderInHome("worktrees"), "a-1");
  await git(clone, env, "init", "--quiet");
  await git(clone, env, "commit", "--quiet", "--allow-empty", "--message", "Begin");
  await git(clone, env, "worktree", "add", "--quiet", "--detach", cwd);

  const [temp, cacheChanges, caches, tools] = ["temp", "changes", "caches", "tools"].map((name) =>
    folderInHome("work", name),
  );
  const gitFolder = join(clone, ".git", "worktrees", "a-1");
  const policy = {
    sandboxes: new Sandboxes(home, new SshProxy("http://127.0.0.1:1", programs.sandboxSsh)),
    env,
    opened: { write: [], read: [] },
    checkouts: [],
    secrets: [],
    usersTexts: [],
    report: () => true,
  };
  const inSandbox = worktreeSandbox(policy, { path: cwd, gitFolder, temp, cacheChanges, caches, forTools: [tools] });
  return { cwd, inSandbox, folderInHome };
}

function recorder() {
  const seen = {
    conversation: null,
    models: [],
    events: [],
    printed: [],
    denied: [],
    failedServers: [],
    compactions: 0,
    spent: { tokens: 0, cacheReadTokens: 0, costUsd: 0, unpricedTokens: 0 },
    shown: (kind: string) => seen.events.filter((event) => event.kind === kind).map(({ data }) => data),
  };
  const observer = {
    alive() {},
    printed: (text) => seen.printed.push(text),
    denied: (_tool, what) => seen.denied.push(what),
    serverFailed: (name) => seen.failedServers.push(name),
    compacted: () => seen.compactions++,
    started: (model) => seen.models.push(model),
    output: (event) => seen.events.push(event),
    // As the store gives it back.
    conversation: (conversation) => (seen.conversation = JSON.parse(JSON.stringify(conversation))),
    spent(usage) {
      for (const name of Object.keys(seen.spent)) seen.spent[name] += usage[name];
    },
  };
  return { seen, observer };
}
