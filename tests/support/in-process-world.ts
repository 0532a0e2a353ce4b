import { spawn } from "node:child_process";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { FakeGitHub, FakeGitLab, scriptedRuntime } from "@candyland/replay";
import { claudeRuntime } from "../../apps/candyland/src/agents/runtimes/claude/runtime.ts";
import type { ForgeFactory } from "../../apps/candyland/src/forge/forge.ts";
import { combineForges } from "../../apps/candyland/src/forge/forges.ts";
import { github } from "../../apps/candyland/src/forge/github/github.ts";
import { gitlab } from "../../apps/candyland/src/forge/gitlab/gitlab.ts";
import { programs } from "./programs.ts";
import { InProcessSidecar } from "./sidecar/in-process.ts";
import { type Context, parseIfJson, World, type WorldOptions } from "./world.ts";

interface Options extends Pick<WorldOptions, "scenario" | "env"> {
  /** With "over-http", the real `gh` and git talk to it, which a test of logins or of git's requests needs. */
  github?: boolean | "over-http";
  /** The same with `glab`. */
  gitlab?: boolean | "over-http";
}

/** A world whose sidecar, agents and forges all run in the test's process. SQLite and git are real. */
export async function createWorld(options: Options = {}, context?: Context) {
  const runGh = () => (options.github === true ? world.github.runGh : undefined);
  const runGlab = () => (options.gitlab === true ? world.gitlab.runGlab : undefined);
  const forge: ForgeFactory = (settings, env, signal) =>
    combineForges([github(settings, env, signal, runGh()), gitlab(settings, env, signal, runGlab())]);
  const sidecarOf = ({ folder, env, scenarioState }: World) =>
    new InProcessSidecar(folder, env, {
      runtimes: () =>
        ["claude", "codex", "opencode"].map((name) => ({
          ...scriptedRuntime(scenarioState, name),
          rateOf: claudeRuntime.rateOf,
          toolSources: claudeRuntime.toolSources,
          providerVariables: name === "claude" ? claudeRuntime.providerVariables : undefined,
        })),
      forge,
    });
  const world = Object.assign(new InProcessWorld(options, context, sidecarOf), { forge });
  const start = (Fake, kind: "github" | "gitlab") => {
    const place = [join(world.folder, kind), world.env.HOME];
    return options[kind] === true ? Fake.inMemory(...place) : Fake.start(...place);
  };
  if (options.github) world.github = await start(FakeGitHub, "github");
  if (options.gitlab) world.gitlab = await start(FakeGitLab, "gitlab");
  // Decisions are the same in the sandbox, and take longer.
  const sandbox = { CANDYLAND_SANDBOX: process.env.FLOWS_SANDBOX ?? "off" };
  Object.assign(world.env, sandbox, world.github?.env, world.gitlab?.env, options.env);
  return world;
}

/** Runs its arguments once this shell has gone, and then writes their exit code to descriptor 3. */
const AS_ORPHAN = '(while kill -0 $$ 2>/dev/null; do sleep 0.005; done; "$@" 3>&-; echo $? >&3) &';

class InProcessWorld extends World {
  /** The sidecar takes any child of its own process for an agent, so the CLI runs as an orphan. */
  override async detritus(args: string[], { env = {}, cwd = this.checkouts[0]?.path ?? this.folder } = {}) {
    if (!this.sidecar.isRunning) await this.sidecar.start();
    const shell = spawn("sh", ["-c", AS_ORPHAN, "sh", process.execPath, programs.detritus, ...args], {
      cwd,
      env: { ...this.env, ...env },
      stdio: ["ignore", "pipe", "pipe", "pipe"],
    });
    const [stdout, stderr, code] = await Promise.all(shell.stdio.slice(1).map(text));
    return { code: Number.parseInt(code, 10), stdout, stderr, json: parseIfJson(stdout) };
  }
}
