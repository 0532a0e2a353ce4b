import type { Files } from "../git.ts";

const form = (name: string, refusal: string) => `export function ${name}(reply) {
  return reply.status === 200 ? "" : "${refusal}";
}
`;

const SIGN_IN = form("signInError", "Wrong user or password.");
const UNLOCK = form("unlockError", "Wrong password.");

export const FILES: Files = {
  "README.md": "# Doorman web\n\nThe forms in front of the Doorman API. Run their tests with `node --test`.\n",
  "package.json": '{\n  "name": "doorman-web",\n  "private": true,\n  "type": "module"\n}\n',
  ".candyland.json": '{ "verify": ["node --test"] }\n',
  "src/sign-in.js": SIGN_IN,
  "src/unlock.js": UNLOCK,
  "test/sign-in.test.js": `import assert from "node:assert/strict";
import { test } from "node:test";
import { signInError } from "../src/sign-in.js";

test("says when the password is wrong", () => {
  assert.equal(signInError({ status: 401 }), "Wrong user or password.");
});
`,
};

const withLockout = (source: string) => `import { lockoutMessage } from "./lockout.js";

${source.replace("  return", "  if (reply.status === 429) return lockoutMessage(reply);\n  return")}`;

const lockoutTest = (message: string) => `import assert from "node:assert/strict";
import { test } from "node:test";
import { signInError } from "../src/sign-in.js";
import { unlockError } from "../src/unlock.js";

test("both forms explain a lockout", () => {
  const reply = { status: 429, headers: { "Retry-After": "60" } };
  for (const errorOf of [signInError, unlockError]) assert.equal(errorOf(reply), "${message}");
});
`;

export const LOCKOUT_EXPLAINED = {
  "src/lockout.js": 'export const lockoutMessage = () => "Too many attempts. Try again later.";\n',
  "src/sign-in.js": withLockout(SIGN_IN),
  "src/unlock.js": withLockout(UNLOCK),
  "test/lockout.test.js": lockoutTest("Too many attempts. Try again later."),
};

export const WAIT_SHOWN = {
  "src/lockout.js": `export const lockoutMessage = ({ headers }) =>
  \`Too many attempts. Try again in \${headers["Retry-After"]} seconds.\`;
`,
  "test/lockout.test.js": lockoutTest("Too many attempts. Try again in 60 seconds."),
};
