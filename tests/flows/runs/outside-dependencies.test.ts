import { writeFiles } from "@candyland/replay";
import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";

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
