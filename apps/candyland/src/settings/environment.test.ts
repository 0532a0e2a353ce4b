import { expect, test } from "vitest";
import { environmentForWork } from "./environment.ts";

const filtered = (env, checkout = "/home/me/my app") => environmentForWork(env, [checkout]);

test("the parent's own variables are dropped, and logins and provider settings pass", () => {
  const passing = { GH_TOKEN: "t", ANTHROPIC_BASE_URL: "http://localhost:1/", CLAUDE_CODE_USE_BEDROCK: "1", EMPTY: "" };
  const parents = { CLAUDECODE: "1", CLAUDE_CODE_SESSION_ID: "s", GIT_DIR: ".git", GIT_LITERAL_PATHSPECS: "1" };
  expect(filtered({ ...passing, ...parents })).toEqual(passing);
});

test("a search path loses only its entries in the checkout", () => {
  const env = { PATH: "/home/me/my app/.venv/bin:/home/me/my app-2/bin:/bin", VIRTUAL_ENV: "/home/me/my app/.venv" };
  expect(filtered(env)).toEqual({ PATH: "/home/me/my app-2/bin:/bin" });
});

test("a URL or an option that points into the checkout goes whole, and is never cut in two", () => {
  const env = {
    DATABASE_URL: "sqlite:////home/me/my app/dev.db",
    NODE_OPTIONS: '--require "/home/me/my app/.pnp.cjs"',
    REDIS_URL: "redis://localhost:6379/0",
  };
  expect(filtered(env)).toEqual({ REDIS_URL: "redis://localhost:6379/0" });
});

test("git's numbered settings stay complete", () => {
  const env = { GIT_CONFIG_COUNT: "1", GIT_CONFIG_KEY_0: "safe.directory", GIT_CONFIG_VALUE_0: "/home/me/my app" };
  expect(filtered(env)).toEqual(env);
});

test("a checkout that holds the home folder takes nothing with it", () => {
  const env = { HOME: "/home/me", PATH: "/home/me/bin:/bin" };
  expect(filtered(env, "/home/me")).toEqual(env);
});
