import { join } from "node:path";
import { writeFiles } from "@candyland/replay";
import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { delivered } from "./scenario.ts";

const TOKEN = "q7Zk2LmP9xT4vB8nR3wY6cHd";

test("set-up has the token of an ignored .npmrc, which is neither shown nor delivered", async () => {
  const world = await createWorld({
    scenario: [
      { job: "build", times: 1, steps: [{ bash: "git add --force .npmrc; cp .npmrc npmrc.example" }] },
      { job: "build", steps: [{ write: { "npmrc.example": "//registry.example/:_authToken=\n" } }] },
    ],
  });
  const settings = { setup: "grep -q _authToken .npmrc", verify: "cat .npmrc" };
  const repo = await world.repo({ files: { ".gitignore": ".npmrc\n", ".candyland.json": JSON.stringify(settings) } });
  await repo.write({ ".npmrc": `//registry.example/:_authToken=${TOKEN}\n` });

  const run = await world.run();

  expect(run.status).toBe("done");
  expect(await delivered(repo, run)).toEqual([".gitignore", "npmrc.example"]);
  expect(JSON.stringify(world.agents({ job: "build" })[1].brief)).toContain("holds the secret value of _authToken");
  expect((await world.exec("grep", ["-rl", TOKEN, join(world.env.CANDYLAND_HOME, "db")])).stdout).toBe("");
});

test("a secret that a post-checkout hook copies into a worktree is not stored", async () => {
  const world = await createWorld({ scenario: [{ job: "build", steps: [{ write: { "hello.txt": "hi\n" } }] }] });
  const repo = await world.repo({ files: { ".gitignore": ".env\n" } });
  await repo.write({
    ".env": `API_TOKEN=${TOKEN}\n`,
    ".git/hooks/post-checkout": `#!/bin/sh\ncp ${repo.path}/.env .\n`,
  });

  expect(await world.run({ verify: ["cat .env"] })).toMatchObject({ status: "done" });

  expect((await world.exec("grep", ["-rl", TOKEN, join(world.env.CANDYLAND_HOME, "db")])).stdout).toBe("");
});

async function previewWith(goMod: string, settings = {}) {
  const world = await createWorld();
  writeFiles(world.folder, { "far/go.mod": "module far\n", "repos/near/go.mod": "module near\n" });
  const files = {
    "go.mod": `module app\n${goMod}\n`,
    ".candyland.json": JSON.stringify({ verify: "true", ...settings }),
  };
  const repo = await world.repo({ files });
  await world.sidecar.start();
  return (await world.sidecar.request("POST", "/api/runs/preview", { prompt: "Greet", folders: [repo.path] })).body;
}

test("the launch names a dependency beside the checkout", async () => {
  const { notices } = await previewWith("replace near => ../near\n// replace far => ../../far");

  expect(notices).toContainEqual(expect.stringContaining("app: each worktree gets a copy of ../near,"));
});

test("a dependency further away is refused by name, unless the user has a set-up of their own", async () => {
  const replace = "replace far => ../../far";

  expect((await previewWith(replace)).error).toMatchObject({
    code: "outside-dependency",
    message: expect.stringContaining("go.mod depends on ../../far"),
  });
  expect((await previewWith(replace, { setup: "true" })).notices).toContainEqual(expect.stringContaining("../../far"));
});
