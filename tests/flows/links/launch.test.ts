import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { json } from "./scenario.ts";

const manifest = (name, dependencies = {}, more = {}) => json({ name, dependencies, ...more });
const settings = (links?) => ({ ".candyland.json": json({ setup: [], verify: "true", links }) });

/** The answer to a dry run on repos with these files. */
async function preview(repos) {
  const world = await createWorld();
  for (const [name, files] of Object.entries(repos)) await world.repo({ name, files: { ...settings(), ...files } });
  await world.sidecar.start();
  const folders = world.checkouts.map(({ path }) => path);
  return (await world.sidecar.request("POST", "/api/runs/preview", { prompt: "Greet", folders })).body;
}

const linksIn = ({ notices }) => notices.flatMap((notice) => notice.match(/^\S+ is linked to \w+/) ?? []);

test("the launch says which repos are linked, from the manifests of subprojects too", async () => {
  const answer = await preview({
    app: {
      "web/package.json": `\uFEFF${manifest("web", { alias: "npm:@acme/ui@^1", config: "^3" })}`,
      "api/requirements.txt": "Acme_Core[fast]==1.0 \\\n  --hash=sha256:00\n",
      "tests/fixtures/package.json": manifest("fixture", { tools: "1" }),
    },
    ui: { "packages/ui/package.json": manifest("@acme/ui") },
    core: { "pyproject.toml": '[project]\nname = "acme-core"\n' },
    tools: {
      "package.json": manifest("tools"),
      "config/package.json": manifest("config", {}, { private: true }),
    },
  });

  expect(linksIn(answer)).toEqual(["app is linked to ui", "app is linked to core"]);
});

test("a cycle in the manifests is broken at a development dependency, or else left unlinked", async () => {
  const a = { "package.json": manifest("a", { b: "1" }) };
  const forTests = { "package.json": manifest("b", {}, { devDependencies: { a: "1" } }) };
  const b = { "package.json": manifest("b", { a: "1" }) };

  expect(linksIn(await preview({ a, b: forTests }))).toEqual(["a is linked to b"]);
  const answer = await preview({ a, b });
  expect(linksIn(answer)).toEqual([]);
  expect(answer.notices).toContainEqual(expect.stringMatching(/^a is not linked to b, .*"links"/));
  expect(linksIn(await preview({ a, b: { ...b, ...settings(["a"]) } }))).toEqual(["b is linked to a"]);
});

test("a cycle in `links` is refused", async () => {
  const a = { "package.json": manifest("a"), ...settings(["b"]) };
  const b = { "package.json": manifest("b"), ...settings(["a"]) };

  expect((await preview({ a, b })).error).toMatchObject({
    code: "link-cycle",
    message: expect.stringContaining("a needs b, b needs a"),
  });
});

test("a name in `links` that is no repo of the work is pointed out, and one that cannot be linked is refused", async () => {
  const app = { "package.json": manifest("app"), ...settings(["lib"]) };

  expect((await preview({ app })).notices).toContainEqual(expect.stringMatching(/names lib, which is not.*--repo/));
  expect((await preview({ app, lib: { "pom.xml": "<project/>" } })).error.message).toContain("lib has no npm, Python");
});
