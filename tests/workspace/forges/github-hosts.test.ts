import { join } from "node:path";
import { writeFiles } from "@candyland/replay";
import { expect, test } from "vitest";
import { Outage } from "../../../apps/candyland/src/errors.ts";
import { Branches } from "../../../apps/candyland/src/workspace/git/branches.ts";
import { createWorld } from "../../support/world.ts";
import { forgeOf, openWorkspace } from "../workspace.ts";

test("a host is GitHub Enterprise if gh has a stored login for it, and not for a token alone", async () => {
  const world = await createWorld({ github: true, env: { GH_ENTERPRISE_TOKEN: "dummy" } });
  writeFiles(world.env.HOME, { ".config/gh/hosts.yml": "corp.localhost:\n  user: me\n  oauth_token: dummy\n" });
  const forge = forgeOf(world);

  expect(await forge.recognise(["git@corp.localhost:team/app.git"])).toMatchObject({ host: "corp.localhost" });
  expect(await forge.recognise(["https://gitlab.localhost/team/app.git"])).toBeNull();
});

test("the hosted repository is the one that is pushed to, through pushurl and insteadOf", async () => {
  const world = await createWorld({ github: true });
  const checkout = await world.repo({ remote: "bare" });
  await checkout.git("config", "url.http://github.localhost/.insteadOf", "hub:");
  await checkout.git("config", "remote.origin.pushurl", "hub:me/fork");
  await checkout.git("remote", "rename", "origin", "work");
  await checkout.git("remote", "add", "archive", join(world.folder, "gone"));

  const { spec } = await openWorkspace(world, checkout.path);

  expect(spec).toMatchObject({ remote: "work", hosted: { host: "github.localhost", owner: "me", name: "fork" } });
});

test("a remote behind an ssh alias is recognised and pushed to, and a missing key is told from an outage", async () => {
  const world = await createWorld({ github: true });
  const checkout = await world.repo();
  const sshDoes = (command) =>
    writeFiles(world.folder, {
      "bin/ssh": `#!/bin/sh\n[ "$1" != -G ] || exec echo hostname github.localhost\nfor last; do :; done\n${command}\n`,
    });
  sshDoes(`cd ${join(world.folder, "github")} && exec sh -c "$last"`);
  world.env.PATH = `${join(world.folder, "bin")}:${world.env.PATH}`;
  await checkout.git("remote", "set-url", "origin", "git@work-account:acme/app.git");

  const { spec, repo, build } = await openWorkspace(world, checkout.path);
  await new Branches(repo).push("origin", (await build({ a: "a" })).commit, "work");

  expect(spec.hosted).toMatchObject({ host: "github.localhost", owner: "acme", name: "app" });
  expect(await checkout.remote.files("work")).toHaveProperty("a");
  sshDoes('echo "git@github.localhost: Permission denied (publickey)." >&2; exit 255');
  await expect(new Branches(repo).fetchBase()).rejects.toMatchObject({ reason: { code: "git-login" } });
  sshDoes('echo "Connection closed by 127.0.0.1 port 22" >&2; exit 255');
  await expect(new Branches(repo).fetchBase()).rejects.toBeInstanceOf(Outage);
});

test("a GitHub Enterprise host with a port is reached, wherever gh keeps its login", async () => {
  const world = await createWorld({ github: true });
  await world.repo();
  const { GH_TOKEN: token, GH_HOST: _host, ...env } = world.env;
  const admitted = async (url: string, more = {}) => {
    const forge = forgeOf({ folder: world.folder, env: { ...env, ...more } });
    return forge.admit(await forge.recognise([url]));
  };
  const host = "corp.localhost:8443";

  await expect(admitted(`https://${host}/acme/app`, { GH_HOST: host })).rejects.toThrow("GH_ENTERPRISE_TOKEN");
  expect(await admitted("git@corp.localhost:acme/app", { GH_HOST: host, GH_ENTERPRISE_TOKEN: token })).toMatchObject({
    host,
    account: "octocat",
  });
  for (const name of [host, "corp.localhost"]) {
    writeFiles(env.HOME, { ".config/gh/hosts.yml": `"${name}":\n  user: octocat\n  oauth_token: ${token}\n` });
    expect(await admitted(`https://${host}/acme/app.git`)).toMatchObject({ host, account: "octocat" });
  }
});
