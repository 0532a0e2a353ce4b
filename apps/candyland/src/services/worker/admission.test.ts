import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { RepoSettings } from "../../config/settings/repo-settings.ts";
import { Settings } from "../../config/settings/settings.ts";
import { Blocked } from "../../errors.ts";
import { scratchFolder } from "../../store/fixtures/scratch-store.ts";
import { Requirements } from "../remote/requirements.ts";
import { admit, settingsOnWorker } from "./admission.ts";

const nothing = { secrets: [], variables: [], switches: {}, files: [], programs: [], hasCostCap: false };

/** A worker with one runtime, whose `login` a test can change. */
function worker({ env = {}, sandboxes = {} } = {}) {
  const folder = scratchFolder();
  const login = { name: "claude login", state: "ok", detail: "logged in", checks: 0 };
  const runtime = {
    name: "claude",
    diagnoseProgram: async () => ({ state: "ok" }),
    diagnoseLogin: async () => ({ ...login, checks: login.checks++ }),
    rateOf: () => undefined,
    toolSources: { skillFolders: () => [] },
  };
  const machine = {
    env: { PATH: folder, HOME: folder, ...env },
    runtimes: () => [runtime],
    sandboxes,
    workFolder: folder,
    filesFolder: join(folder, "files"),
  };
  const ask = (requirements = {}, { settings = {}, repo = {}, usesLfs = false } = {}) => {
    const repos = [{ name: "app", path: folder, usesLfs, settings: RepoSettings.parse(repo) }];
    const spec = { repos, settings: Settings.parse({ sandbox: "off", ...settings }) };
    return admit(machine, { spec, requirements: Requirements.parse({ ...nothing, ...requirements }) });
  };
  return { folder, login, ask };
}

test("a run has the worker's environment with the user's switches, and no way into Temporal", async () => {
  const env = { NPM_TOKEN: "the-workers-own", TZ: "UTC", CANDYLAND_TEMPORAL_API_KEY: "key-of-the-queue" };
  const { ask, folder } = worker({ env });

  expect(await ask({ secrets: ["NPM_TOKEN"], switches: { TZ: "Europe/Paris" } })).toEqual({
    env: { PATH: folder, HOME: folder, NPM_TOKEN: "the-workers-own", TZ: "Europe/Paris" },
    notices: [],
  });
});

test("a sidecar can set no other variable, and name no file outside the repo's folder", () => {
  expect(Requirements.safeParse({ ...nothing, switches: { CANDYLAND_SANDBOX: "off" } }).success).toBe(false);
  const files = [{ repo: "app", path: "../../key", isRequested: true }];
  expect(Requirements.safeParse({ ...nothing, files }).success).toBe(false);
});

test("a worker names all that it lacks, each with its remedy", async () => {
  const { ask, folder } = worker({ env: { EMPTY_TOKEN: "" } });
  const requirements = {
    secrets: ["EMPTY_TOKEN", "NPM_TOKEN"],
    files: [{ repo: "app", path: ".env", isRequested: true }],
    programs: [{ repo: "app", program: "cargo", command: "cargo test" }],
  };

  expect((await ask(requirements, { usesLfs: true })).refusal.split(/(?<=\.) (?=It)/)).toEqual([
    expect.stringMatching(/^It lacks EMPTY_TOKEN.* NPM_TOKEN, .*start the worker with them set/),
    `It lacks .env, which worktrees of app get from your checkout: put it in ${folder}/files/app on the worker.`,
    "It lacks cargo, which app needs for `cargo test`: install it on the worker's PATH.",
    "It lacks git-lfs, which app needs for Git LFS: install it on the worker's PATH.",
  ]);
});

test("what only might matter is named in one notice", async () => {
  const { ask, folder } = worker({ env: { HAS_IT: "1" } });
  mkdirSync(join(folder, "files", "app"), { recursive: true });
  writeFileSync(join(folder, "files", "app", ".env"), "");
  const files = [
    { repo: "app", path: ".env", isRequested: true },
    { repo: "app", path: ".npmrc", isRequested: false },
  ];

  const { notices } = await ask({ variables: ["HAS_IT", "SENTRY_TOKEN"], files });
  expect(notices).toEqual([expect.stringMatching(/^The worker does not have your SENTRY_TOKEN\W.*app\/\.npmrc, so/)]);
});

test("a good login is remembered, and a bad one is checked again", async () => {
  const { ask, login } = worker({ env: { API_TOKEN: "s3cr3t-0f-th3-w0rk3r" } });
  Object.assign(login, { state: "error", detail: "s3cr3t-0f-th3-w0rk3r is refused", remedy: "Log in." });
  expect(await ask()).toEqual({ refusal: "claude login: [redacted] is refused. Log in." });

  login.state = "ok";
  for (const admitted of [...(await Promise.all([ask(), ask()])), await ask()]) expect(admitted).toHaveProperty("env");
  expect(login.checks).toBe(2);
});

test("a worker declines without the runtime, a price under a dollar cap, a skill or a sandbox", async () => {
  const require = () => Promise.reject(new Blocked("no-sandbox", "The sandbox cannot start."));
  const { ask } = worker({ sandboxes: { closed: [], require } });

  expect((await ask({}, { settings: { runtime: "gemini" } })).refusal).toContain("There is no runtime named gemini.");
  expect((await ask({ hasCostCap: true })).refusal).toContain("--token-cap");
  expect((await ask({}, { repo: { skills: ["deploy"] } })).refusal).toContain("there is no skill named deploy");
  expect(await ask({}, { settings: { sandbox: "on" } })).toEqual({ refusal: "The sandbox cannot start." });
});

test("the user's settings choose neither a program nor an opened path on a worker", () => {
  const machine = { sandbox: "off", sandboxWrite: ["/"], claude: "/evil", runtimes: { x: { acp: ["evil"] } } };
  const work = { reviewRounds: 9, model: "opus", proof: "report", checkTimeoutMs: 5 };
  const own = Settings.parse({ sandboxRead: ["/opt"], concurrency: 16, reviewRounds: 1 });

  expect(settingsOnWorker(Settings.parse({ ...machine, ...work }), own)).toEqual({ ...own, ...work });
});
