import { mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../store/fixtures/scratch-store.ts";
import { environmentForWork, relocated } from "./environment.ts";

const filtered = (env, checkout = "/home/me/my app") => environmentForWork(env, [checkout]);

test("the parent's own variables are dropped, and logins and provider settings pass", () => {
  const passing = { GH_TOKEN: "t", ANTHROPIC_BASE_URL: "http://localhost:1/", CLAUDE_CODE_USE_BEDROCK: "1", EMPTY: "" };
  const parents = { CLAUDECODE: "1", CLAUDE_CODE_SESSION_ID: "s", GIT_DIR: ".git", GIT_LITERAL_PATHSPECS: "1" };
  expect(filtered({ ...passing, ...parents })).toEqual(passing);
});

test("so are those of a conversation in Codex or OpenCode, while the user's settings for them pass", () => {
  const passing = { CODEX_HOME: "/home/me/my app/.codex", CODEX_API_KEY: "k", OPENCODE_CONFIG_CONTENT: "{}" };
  const parents = {
    CODEX_THREAD_ID: "t",
    CODEX_TOOL_CALL_ID: "c",
    CODEX_CI: "1",
    OPENCODE: "1",
    OPENCODE_PID: "27622",
  };
  expect(filtered({ ...passing, ...parents })).toEqual(passing);
});

test("a search path loses only its entries in the checkout, and is kept whole for the worktrees", () => {
  const env = { PATH: "/home/me/my app/.venv/bin:/home/me/my app-2/bin:/bin", VIRTUAL_ENV: "/home/me/my app/.venv" };
  expect(filtered(env)).toEqual({ PATH: "/home/me/my app-2/bin:/bin", CANDYLAND_SHELL_PATH: env.PATH });
});

test("an option that leads to code in the checkout goes whole, and is never cut in two", () => {
  const env = {
    NODE_OPTIONS: '--require "/home/me/my app/.pnp.cjs"',
    REDIS_URL: "redis://localhost:6379/0",
  };
  expect(filtered(env)).toEqual({ REDIS_URL: "redis://localhost:6379/0" });
});

test("a variable that chooses a cluster or an account keeps its file in the checkout", () => {
  const env = { KUBECONFIG: "/home/me/my app/kubeconfig", GOOGLE_APPLICATION_CREDENTIALS: "/home/me/my app/key.json" };
  expect(filtered(env)).toEqual(env);
  expect(relocated(env, new Map([["/home/me/my app", "/worktree"]]))).toEqual({});
});

test("any other variable that points into the checkout, by whatever link, points into the worktree", () => {
  const folder = realpathSync(scratchFolder());
  const checkout = join(folder, "my app");
  mkdirSync(checkout);
  symlinkSync(checkout, join(folder, "link"));
  const pointingAt = (path: string) => ({
    DATABASE_URL: `sqlite:///${path}/dev.db`,
    PRISMA_URL: `file:${path}/dev.db?mode=rw`,
    DB_PATH: `${path}/dev.db`,
    PROJECT_ROOT: path,
    TEST_FLAGS: `--config="${path}/a.ini" --data ${path}`,
  });
  const elsewhere = { OTHER: `${checkout}-2/dev.db`, NESTED: `/mnt${checkout}`, REDIS_URL: "redis://localhost:6379/0" };

  for (const path of [checkout, join(folder, "link")]) {
    const env = filtered({ ...pointingAt(path), ...elsewhere }, checkout);
    expect(relocated(env, new Map([[checkout, "/worktree"]]))).toEqual(pointingAt("/worktree"));
  }
});

test("git's numbered settings stay complete", () => {
  const env = { GIT_CONFIG_COUNT: "1", GIT_CONFIG_KEY_0: "safe.directory", GIT_CONFIG_VALUE_0: "/home/me/my app" };
  expect(filtered(env)).toEqual(env);
});

test("a checkout that holds the home folder takes nothing with it", () => {
  const env = { HOME: "/home/me", PATH: "/home/me/bin:/bin" };
  expect(filtered(env, "/home/me")).toEqual(env);
});
