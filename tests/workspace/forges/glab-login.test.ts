import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { run } from "@candyland/process";
import { expect, onTestFinished, test } from "vitest";
import { Settings } from "../../../apps/candyland/src/config/settings/settings.ts";
import { Outage } from "../../../apps/candyland/src/errors.ts";
import { gitlab } from "../../../apps/candyland/src/forge/gitlab/gitlab.ts";
import { startServer } from "../../support/local-server.ts";

/** A home for the real glab, and a server that notes each request. As the proxy, it also gets any for another host. */
async function setUp() {
  const seen: string[] = [];
  const { server, url: address } = await startServer(({ url, headers }, response) => {
    seen.push(`${url} ${headers["private-token"] ?? headers.authorization}`);
    const project = { path_with_namespace: "acme/sub/app", visibility: "private" };
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify(url.endsWith("/user") ? { id: 1, username: "me" } : project));
  });
  server.on("connect", ({ url }, socket) => {
    seen.push(`CONNECT ${url}`);
    socket.destroy();
  });
  const api = new URL(address).host;
  const HOME = mkdtempSync(join(tmpdir(), "glab-"));
  onTestFinished(() => rmSync(HOME, { recursive: true }));
  const env = { HOME, PATH: process.env.PATH, HTTPS_PROXY: address, DBUS_SESSION_BUS_ADDRESS: "disabled:" };
  const configure = (hosts: Record<string, string[]>) => {
    const sections = Object.entries(hosts).map(([name, lines]) => [`  "${name}":`, ...lines].join("\n    "));
    mkdirSync(join(HOME, ".config/glab-cli"), { recursive: true });
    const text = `host: gitlab.com\nhosts:\n${sections.join("\n")}\n`;
    writeFileSync(join(HOME, ".config/glab-cli/config.yml"), text, { mode: 0o600 });
  };
  const forgeWith = (more = {}) => gitlab(Settings.parse({}), { ...env, ...more });
  return { seen, api, env, configure, forgeWith, server, onLoopback: ["api_protocol: http", `api_host: ${api}`] };
}

test("only gitlab.com and the hosts that glab is set up for are taken for a GitLab", async () => {
  const { configure, forgeWith, seen } = await setUp();
  configure({
    "corp.localhost": ["api_host: corp.localhost:8443", "ssh_host: ssh.corp.localhost"],
    "tools.localhost": ["subfolder: gitlab"],
  });
  const where = async (url: string, more = {}) => {
    const repo = await forgeWith({ GITLAB_TOKEN: "dummy", ...more }).recognise([url]);
    return repo && `${repo.host} ${repo.owner} ${repo.name}`;
  };

  expect(await where("git@gitlab.com:acme/sub/app.git")).toBe("gitlab.com acme/sub app");
  expect(await where("https://corp.localhost:8443/acme/app.git")).toBe("corp.localhost:8443 acme app");
  expect(await where("ssh://git@ssh.corp.localhost:2222/acme/app")).toBe("corp.localhost:8443 acme app");
  expect(await where("https://tools.localhost/gitlab/acme/app")).toBe("tools.localhost/gitlab acme app");
  expect(await where("git@ci.localhost:a/b", { GITLAB_HOST: "https://ci.localhost:81/" })).toBe("ci.localhost:81 a b");
  expect(await where("https://corp.localhost:9000/acme/app")).toBeNull();
  expect(await where("https://gitlab.other.localhost/acme/app")).toBeNull();
  expect(seen).toEqual([]);
});

test("each host gets its own token, from the API's client and from git, and glab calls no other", async () => {
  const { configure, forgeWith, seen, env, onLoopback } = await setUp();
  configure({ "one.localhost": [...onLoopback, "token: !!null stored-one"], "two.localhost": onLoopback });
  const forge = forgeWith({ GITLAB_HOST: "two.localhost", GITLAB_TOKEN: "given-two" });

  for (const [host, token] of [
    ["one.localhost", "stored-one"],
    ["two.localhost", "given-two"],
  ]) {
    const repo = await forge.identify(await forge.recognise([`http://${host}/acme/old-name.git`]));
    const [[key, helper]] = forge.gitCredentials(repo);
    const { stdout } = await run("git", ["-c", `${key}=${helper}`, "credential", "fill"], {
      cwd: env.HOME,
      env: { ...env, GITLAB_TOKEN: "given-two", GIT_CONFIG_NOSYSTEM: "1" },
      input: `url=http://${host}/acme/sub/app.git\n`,
    });

    expect(repo).toMatchObject({ owner: "acme/sub", name: "app", account: "me" });
    expect(stdout).toMatch(new RegExp(`^username=.+\npassword=${token}$`, "m"));
    expect(seen.splice(0)).toEqual([`/api/v4/user ${token}`, `/api/v4/projects/acme%2Fold-name ${token}`]);
  }
});

test("a host with a port or a folder is reached, and one that is down is an outage", async () => {
  const { configure, forgeWith, seen, api, server } = await setUp();
  const forge = forgeWith();
  const identify = async (url: string) => forge.identify(await forge.recognise([url]));

  configure({ [api]: ["api_protocol: http", "token: dummy"] });
  expect(await identify(`http://${api}/acme/sub/app`)).toMatchObject({ host: api, account: "me" });
  configure({ "127.0.0.1": ["api_protocol: http", `api_host: ${api}/gitlab`, "token: dummy"] });
  expect(await identify(`http://${api}/gitlab/acme/sub/app`)).toMatchObject({ host: `${api}/gitlab` });
  expect(seen).toContain("/gitlab/api/v4/projects/acme%2Fsub%2Fapp dummy");

  server.close();
  await expect(identify(`http://${api}/gitlab/acme/sub/app`)).rejects.toBeInstanceOf(Outage);
});

test("in a sandbox an OAuth login works with its present token, which is not renewed there", async () => {
  const { configure, forgeWith, seen, env, onLoopback } = await setUp();
  const login = [...onLoopback, 'is_oauth2: "true"', "token: access", "oauth2_refresh_token: once", "client_id: app"];
  configure({ "corp.localhost": [...login, "oauth2_expiry_date: 01 Jan 68 00:00 UTC"] });
  const forge = forgeWith();
  const variables = await forge.loginVariables([await forge.recognise(["git@corp.localhost:acme/app"])]);
  const glab = (...args: string[]) => run("glab", args, { cwd: env.HOME, env: { ...env, ...variables } });

  await glab("api", "--hostname", "corp.localhost", "user");

  expect(seen).toEqual(["/api/v4/user Bearer access"]);
  expect((await glab("config", "get", "oauth2_refresh_token", "--host", "corp.localhost")).stdout.trim()).toBe("0");
});

test("doctor says nothing of glab until it is set up, and then names each login", async () => {
  const { configure, forgeWith, seen, onLoopback } = await setUp();
  configure({ "gitlab.com": ["token:"] });
  expect(await forgeWith().diagnose()).toEqual([]);

  configure({ "gitlab.com": ["token:"], "corp.localhost": [...onLoopback, "token: dummy"] });
  expect(await forgeWith().diagnose()).toMatchObject([
    { name: "glab", state: "ok" },
    { name: "glab login", state: "ok", detail: "me on corp.localhost" },
  ]);
  expect(await forgeWith({ CANDYLAND_GLAB: "no-glab" }).diagnose()).toMatchObject([{ name: "glab", state: "warning" }]);
  expect(seen).toEqual(["/api/v4/user dummy", "/api/v4/personal_access_tokens/self dummy"]);
});
