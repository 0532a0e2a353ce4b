import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder } from "../../../store/fixtures/scratch-store.ts";
import { accountOf } from "./account.ts";
import { lendLogin } from "./login.ts";

const HOUR = 3_600_000;
const other = { type: "api", key: "another-key" };
const tokens = (name: string, expires: number) => ({ type: "oauth", access: name, refresh: name, expires });

function userWith(openai: object) {
  const env = { HOME: scratchFolder() };
  const fileIn = (folder: string) => {
    mkdirSync(folder, { recursive: true });
    const path = join(folder, "auth.json");
    const read = () => JSON.parse(readFileSync(path, "utf8"));
    return { folder, path, read, write: (logins: object) => writeFileSync(path, JSON.stringify(logins)) };
  };
  const own = fileIn(join(env.HOME, ".local/share/opencode"));
  own.write({ openai, other });
  function lend() {
    const copy = fileIn(scratchFolder());
    const end = lendLogin(env, "openai", copy.folder);
    onTestFinished(end);
    return { ...copy, end };
  }
  return { env, own, lend };
}

test("a login that one agent renews reaches the user and the other agents, and is still the same account", async () => {
  const expired = tokens("old", Date.now() - HOUR);
  const { env, own, lend } = userWith(expired);
  const account = accountOf(env, "openai/gpt");
  const [first, second] = [lend(), lend()];
  expect(first.read()).toEqual({ openai: expired });

  const renewed = tokens("new", Date.now() + HOUR);
  first.write({ openai: renewed, "https://example.com": { type: "wellknown", key: "A", token: "b" } });
  first.end();

  expect(own.read()).toEqual({ openai: renewed, other });
  expect(existsSync(first.path)).toBe(false);
  await vi.waitFor(() => expect(second.read()).toEqual({ openai: renewed }), 5000);
  expect(accountOf(env, "openai/gpt")).toBe(account);
  expect(accountOf(env, "other/model")).not.toBe(account);
});

test("a renewal that a crash left in the copy is taken at the next launch", () => {
  const { env, own } = userWith(tokens("old", Date.now() - HOUR));
  const folder = scratchFolder();
  const renewed = tokens("new", Date.now() + HOUR);
  writeFileSync(join(folder, "auth.json"), JSON.stringify({ openai: renewed }));

  lendLogin(env, "openai", folder)();

  expect(own.read().openai).toEqual(renewed);
});

test.each([
  ["a key", { type: "api", key: "the-key" }],
  ["a token that is still good", tokens("good", Date.now() + HOUR)],
])("an agent cannot replace %s", (_what, openai) => {
  const { own, lend } = userWith(openai);
  const copy = lend();

  copy.write({ openai: tokens("planted", Date.now() + 2 * HOUR) });
  copy.end();

  expect(own.read()).toEqual({ openai, other });
});
