import { readFileSync } from "node:fs";
import { request } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { join } from "node:path";
import { findProgram } from "@candyland/process";
import { writeFiles } from "@candyland/replay";
import { expect, test } from "vitest";
import { greet } from "../../flows/agents/scenario.ts";
import { startServer } from "../../support/local-server.ts";
import { createMachine, resultsOf, settingsOf, shell } from "./machine.ts";

function writeProgram(folder: string, name: string, script: string) {
  writeFiles(folder, { [name]: `#!/bin/sh\n${script}\n` });
  return join(folder, name);
}

test("git fetches over ssh with keys that it cannot see, and only Candyland pushes and signs", async () => {
  const world = await createMachine();
  const { HOME } = world.env;
  // Stands in for ssh and its server: it needs the key, and then runs the command here.
  const ssh = writeProgram(
    HOME,
    "bin/ssh",
    'grep -q ssh ~/.ssh/id_ed25519 || exit 255\nfor last; do :; done\nexec sh -c "$last"',
  );
  const signer = writeProgram(
    HOME,
    "bin/signer",
    `grep -q ssh ~/.ssh/id_ed25519 && cat > /dev/null && printf '\\n[GNUPG:] SIG_CREATED \\n' >&2 && echo signature`,
  );
  world.env.GIT_SSH_COMMAND = ssh;
  const [app, lib] = [await world.repo({ remote: "bare" }), await world.repo({ name: "lib", remote: "bare" })];
  const urlOf = ({ remote }) => `git@example.test:${remote.path}`;
  await app.git("remote", "set-url", "origin", urlOf(app));
  await app.git("submodule", "--quiet", "add", urlOf(lib), "lib");
  await app.commit(settingsOf({ verify: "test -f lib/README.md" }));
  await app.git("push", "--quiet");
  await app.git("config", "commit.gpgSign", "true");
  await app.git("config", "gpg.program", signer);
  writeProgram(
    app.path,
    ".git/hooks/pre-commit",
    'test -z "$(git diff --cached)" || test "$(git config commit.gpgSign)" = true',
  );
  const push = `git clone -q ${urlOf(lib)} /tmp/lib && git -C /tmp/lib push origin HEAD:refs/heads/stolen`;
  const commands = [
    "git commit --allow-empty -qm Mine",
    `git ls-remote ${urlOf(lib)}`,
    `git ls-remote ${urlOf(lib)}-gone`,
    push,
  ];
  world.setScenario([{ job: "build", steps: [greet, ...shell(...commands)] }]);

  const { status, branches } = await world.run({ noPlan: true, folders: [app.path] });

  expect(status).toBe("done");
  expect(Object.values(resultsOf(world.agents({ job: "build" })[0]))).toMatchObject([
    { isError: false },
    { isError: false, text: expect.stringContaining("refs/heads/main") },
    { isError: true, text: expect.stringContaining("does not appear to be a git repository") },
    { isError: true },
  ]);
  expect(Object.keys(await lib.remote.branches())).toEqual(["main"]);
  expect(await app.git("cat-file", "commit", branches[0].commit)).toContain("gpgsig signature");
});

test("a gh login that is in the keyring works in the sandbox, where the keyring does not", async () => {
  const world = await createMachine({
    github: true,
    scenario: [{ job: "build", steps: [greet, ...shell("gh issue view 1")] }],
  });
  const { remote } = await world.repo();
  remote.openIssue({ title: "Greet", body: "A private wish" });
  const { HOME, GH_TOKEN, GH_HOST } = world.env;
  writeFiles(HOME, {
    ".local/share/keyrings/login": GH_TOKEN,
    ".config/gh/hosts.yml": `${GH_HOST}:\n    user: octocat\n`,
  });
  // The real gh, behind a stand-in for the keyring.
  const fromKeyring = '[ -n "$GH_TOKEN" ] || export GH_TOKEN=$(cat ~/.local/share/keyrings/login)';
  writeProgram(HOME, "bin/gh", `${fromKeyring}\nexec ${findProgram("gh", world.env)} "$@"`);
  Object.assign(world.env, { GH_TOKEN: "", PATH: `${HOME}/bin:${world.env.PATH}` });
  const helper = "!login() { echo username=x; echo password=$(gh auth token); }; login";
  await world.checkouts[0].git("config", "--global", `credential.http://${GH_HOST}.helper`, helper);

  expect(await world.run({ noPlan: true })).toMatchObject({ status: "done" });

  expect(resultsOf(world.agents({ job: "build" })[0])["gh issue view 1"].text).toContain("A private wish");
});

/** Anthropic's side of a subscription: a proxy that answers for its token endpoint, and a model that wants a new token. */
async function serveSubscription(world) {
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => join(world.folder, name));
  const subject = ["-subj", "/CN=test", "-addext", "subjectAltName=DNS:platform.claude.com,DNS:api.anthropic.com"];
  await world.exec("openssl", [
    "req",
    "-x509",
    "-newkey",
    "rsa:2048",
    "-nodes",
    "-keyout",
    key,
    "-out",
    cert,
    ...subject,
  ]);
  const tls = createTlsServer({ key: readFileSync(key), cert: readFileSync(cert) }, ({ url }, response) => {
    const tokens = { access_token: "renewed", refresh_token: "next", expires_in: 28_800, scope: "user:inference" };
    response.writeHead(url.endsWith("/oauth/token") ? 200 : 404, { "content-type": "application/json" });
    response.end(JSON.stringify(tokens));
  });
  const { server, url } = await startServer((incoming, response) => {
    const { url, method, headers } = incoming;
    const error = { type: "authentication_error", message: "OAuth token has expired." };
    if (headers.authorization !== "Bearer renewed")
      return response.writeHead(401).end(JSON.stringify({ type: "error", error }));
    const toModel = request(world.model.env.ANTHROPIC_BASE_URL + url, { method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(toModel);
  });
  server.on("connect", (_request, socket) => {
    socket.on("error", () => {}).write("HTTP/1.1 200 OK\r\n\r\n");
    tls.emit("connection", socket);
  });
  return { ANTHROPIC_BASE_URL: url, HTTPS_PROXY: url, NO_PROXY: "127.0.0.1", NODE_EXTRA_CA_CERTS: cert };
}

test("a subscription's token that has expired is renewed outside the sandbox, at no cost in attempts", async () => {
  const world = await createMachine({ scenario: [{ job: "build", steps: [greet] }] });
  await world.repo();
  const claudeAiOauth = { accessToken: "old", refreshToken: "first", expiresAt: 1, scopes: ["user:inference"] };
  writeFiles(world.env.HOME, { ".claude/.credentials.json": JSON.stringify({ claudeAiOauth }) });
  Object.assign(world.env, await serveSubscription(world));
  delete world.env.ANTHROPIC_API_KEY;

  expect(await world.run({ noPlan: true })).toMatchObject({ status: "done" });

  expect(world.agents({ job: "build" })).toMatchObject([{ attempt: 1 }]);
  expect(readFileSync(join(world.env.HOME, ".claude/.credentials.json"), "utf8")).toContain('"refreshToken":"next"');
});
