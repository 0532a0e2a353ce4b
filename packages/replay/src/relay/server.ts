import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Env } from "@candyland/process";
import { cleanEnvironment } from "../clean-environment.ts";
import { git, writeFiles } from "../git.ts";
import { FakeGitHub } from "../github/fake-github.ts";
import { FakeGitLab } from "../gitlab/fake-gitlab.ts";
import { CLIENT_NAMES, type ClientName } from "../scripted-model/clients/client.ts";
import { NO_NETWORK, serveModel } from "../scripted-model/model-server.ts";
import { quoted } from "../shell-words.ts";
import { Queue } from "./queue.ts";
import { RelayModel } from "./relay-model.ts";
import { type ForgeKind, saveTrial, stopFile, type Trial, trialFile } from "./trial.ts";

export interface Source {
  name: string;
  path: string;
  commit: string;
  branch: string;
}

export interface TrialOptions {
  folder: string;
  sources: Source[];
  /** The names of the sources that go on GitLab. */
  onGitLab: string[];
  variables: Env;
  runtime: ClientName;
  reviewerRuntime: ClientName | undefined;
  programs: Record<"relay" | "detritus" | ClientName, string>;
}

const DAY_MS = String(24 * 3_600_000);

/** Every timer of `claude` and of the sidecar that could end a wait for an answer. */
const LONG_WAITS = {
  API_TIMEOUT_MS: DAY_MS,
  API_FORCE_IDLE_TIMEOUT: "0",
  CLAUDE_ENABLE_BYTE_WATCHDOG: "0",
  CLAUDE_ENABLE_STREAM_WATCHDOG: "0",
  CLAUDE_STREAM_FIRST_BYTE_TIMEOUT_MS: DAY_MS,
  CLAUDE_STREAM_IDLE_TIMEOUT_MS: DAY_MS,
  CANDYLAND_AGENT_STALL_MS: DAY_MS,
  CANDYLAND_AGENT_TIMEOUT_MS: DAY_MS,
};

/** Builds a trial's machine, and serves its model and its forges until it is stopped. */
export async function serveTrial(options: TrialOptions): Promise<void> {
  const { folder, sources, onGitLab, variables, programs } = options;
  const clean = cleanEnvironment(folder);
  writeFiles(clean.HOME, { ".gitconfig": "[user]\n  name = Trial User\n  email = user@example.com\n" });
  const github = await FakeGitHub.start(join(folder, "github"), clean.HOME);
  const gitlab = onGitLab.length > 0 ? await FakeGitLab.start(join(folder, "gitlab"), clean.HOME) : undefined;
  const model = await serveModel(new RelayModel(new Queue(folder)));
  const env = {
    ...clean,
    ...LONG_WAITS,
    ...runtimeVariables(options),
    CANDYLAND_NOTIFY_DESKTOP: "false",
    ...variables,
    ...proxyBypass(variables),
    ...github.env,
    ...gitlab?.env,
    // All of them, since a launch may name another, and OpenCode without settings would use a provider of its own.
    ...Object.fromEntries(CLIENT_NAMES.flatMap((name) => Object.entries(model.setUp(name, clean.HOME)))),
  };
  const repos = [];
  for (const source of sources) {
    const forge = gitlab && onGitLab.includes(source.name) ? gitlab : github;
    repos.push(await host(forge, source, folder, env));
  }
  const trial = { folder, env, repos };
  writeScripts(trial, programs);
  saveTrial(trial);

  while (existsSync(trialFile(folder)) && !existsSync(stopFile(folder))) await sleep(200);
  await Promise.all([model.close(), github.close(), gitlab?.close()]);
}

function runtimeVariables({ runtime, reviewerRuntime, programs }: TrialOptions): Env {
  const usesOnlyClaude = runtime === "claude" && (reviewerRuntime ?? runtime) === "claude";
  return {
    ...Object.fromEntries(CLIENT_NAMES.map((name) => [`CANDYLAND_${name.toUpperCase()}`, programs[name]])),
    CANDYLAND_RUNTIME: runtime,
    ...(reviewerRuntime && { CANDYLAND_REVIEWER_RUNTIME: reviewerRuntime }),
    ...(!usesOnlyClaude && NO_NETWORK),
  };
}

/** The clients send even loopback through a proxy. */
function proxyBypass(variables: Env): Env {
  if (!Object.keys(variables).some((name) => /^(https?|all|no)_proxy$/i.test(name))) return {};
  const hosts = [variables.no_proxy ?? variables.NO_PROXY, "127.0.0.1"].filter(Boolean).join(",");
  return { no_proxy: hosts, NO_PROXY: hosts };
}

/** Only the history of the chosen commit is copied, so an agent cannot find a fix that came later. */
async function host(forge: FakeGitHub | FakeGitLab, source: Source, folder: string, env: Env) {
  const { name, path, commit, branch } = source;
  const remote = await forge.createRepo(name, { defaultBranch: branch });
  await remote.git("fetch", "--quiet", "--update-shallow", path, `${commit}:refs/heads/${branch}`);
  const checkout = join(folder, "repos", name);
  await git(folder, env, "clone", "--quiet", remote.path, checkout);
  await git(checkout, env, "remote", "set-url", "origin", remote.url);
  const kind: ForgeKind = forge instanceof FakeGitLab ? "gitlab" : "github";
  return { forge: kind, fullName: remote.fullName, checkout, remote: remote.path };
}

function writeScripts({ folder, env, repos }: Trial, programs: TrialOptions["programs"]): void {
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  const scripts = {
    relay: `exec ${quoted(process.execPath, programs.relay, "--folder", folder)} "$@"`,
    detritus: `exec ${quoted(join(folder, "exec"), process.execPath, programs.detritus)} "$@"`,
    exec: [
      `case "$(pwd -P)" in ${quoted(folder)}/*) ;; *) cd ${quoted(repos[0]?.checkout ?? folder)} || exit ;; esac`,
      `exec env -i ${quoted(...variables)} "$@"`,
    ].join("\n"),
  };
  for (const [name, text] of Object.entries(scripts)) {
    writeFileSync(join(folder, name), `#!/bin/sh\n${text}\n`, { mode: 0o700 });
  }
}
