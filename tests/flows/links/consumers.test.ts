import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { briefs, campaign, child, commitment, decomposes, judges, missed, satisfied } from "../campaigns/scenario.ts";
import { finds, plans, task } from "../runs/scenario.ts";
import { builds, changedBy, childBuilds, json, LIB_SETTINGS, linkedWorld, node, repoWith, tipOf } from "./scenario.ts";

const BREAKING = { "index.js": "exports.one = () => 3;\n" };
const COMPATIBLE = { "index.js": "exports.one = () => 1;\nexports.two = () => 2;\n" };
const manifest = (name, dependencies = {}) => json({ name, version: "1.0.0", dependencies });

const libTask = task("lib", { repo: "tiny", files: ["**"] });

/** The set-up of a repo fails while it is broken. */
async function libraryAndApp({ verify = "node app.test.js" } = {}) {
  const { world, registry } = await linkedWorld();
  await registry.npm("tiny", node.released.tiny);
  const marker = (name) => join(world.folder, `broken-${name}`);
  const lib = await repoWith(world, "tiny", {
    files: { ...node.lib, "package.json": manifest("tiny") },
    settings: { ...LIB_SETTINGS, setup: `test ! -e ${marker("tiny")}` },
  });
  const setup = [`test ! -e ${marker("app")}`, "npm install --no-package-lock"];
  const app = await repoWith(world, "app", { files: node.app, settings: { verify, setup } });
  return { world, lib, app, breakRepo: (name) => writeFileSync(marker(name), ""), fix: (name) => rmSync(marker(name)) };
}

test("a library that breaks an unchanged consumer is a draft, and the reviewer, the user and `verify` say so", async () => {
  const { world, lib, app } = await libraryAndApp();
  world.setScenario([plans(libTask), builds("lib", BREAKING)]);

  const run = await world.run();

  expect(run).toMatchObject({ status: "partial", reason: { code: "consumer-broken" } });
  expect(run.reason.message).toContain("`node app.test.js` in app");
  expect(lib.remote.pulls).toMatchObject([{ draft: true, body: expect.stringContaining("it breaks app") }]);
  expect(app.remote.pulls).toEqual([]);
  const { brief } = world.agents({ job: "review" })[0];
  expect(brief.attention.join()).toContain("`node app.test.js` in app");
  expect(brief.checks).toContainEqual(expect.objectContaining({ repo: "app", status: "red" }));

  const { id } = await world.sidecar.post(`/api/runs/${run.id}/verify`, {});
  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({ status: "partial" });
});

test("a review's fix in the library has an unchanged consumer checked again", async () => {
  const { world, lib } = await libraryAndApp();
  const finding = { severity: "blocker", repo: "tiny", file: "index.js", issue: "It breaks the app." };
  world.setScenario([
    plans(libTask),
    builds("lib", BREAKING),
    finds("", { times: 1, report: { summary: "Not yet.", findings: [finding] } }),
    { job: "fix", steps: [{ write: COMPATIBLE }] },
  ]);

  expect(await world.run()).toMatchObject({ status: "done" });
  expect(lib.remote.pulls).toMatchObject([{ draft: false, body: expect.stringMatching(/app \| .+ \| passed/) }]);
});

test("a consumer that failed before the work does not count against the library", async () => {
  const { world, lib } = await libraryAndApp({ verify: "node -e 'process.exit(1)'" });
  world.setScenario([plans(libTask), builds("lib", COMPATIBLE)]);

  expect(await world.run()).toMatchObject({ status: "done" });
  expect(lib.remote.pulls).toMatchObject([{ draft: false, body: expect.stringContaining("as it does on the base") }]);
});

test("a library reaches a consumer through another that the work does not change", async () => {
  const { world, registry } = await linkedWorld();
  const passesOn = 'module.exports = require("tiny");\n';
  await registry.npm("tiny", node.released.tiny);
  await registry.npm("mid", node.released.tiny);
  const lib = await repoWith(world, "tiny", {
    files: { ...node.lib, "package.json": manifest("tiny") },
    settings: LIB_SETTINGS,
  });
  await repoWith(world, "mid", {
    files: { "package.json": manifest("mid", { tiny: "^1.0.0" }), "index.js": passesOn },
    settings: LIB_SETTINGS,
  });
  const uses = (name) => ({ "app.js": `require("mid").${name}();\n` });
  const app = await repoWith(world, "app", {
    files: { "package.json": manifest("app", { mid: "^1.0.0" }), ...uses("one") },
    settings: { verify: "node app.js" },
  });
  world.setScenario([
    plans(libTask, task("app", { repo: "app", files: ["**"], deps: ["lib"] })),
    builds("lib", COMPATIBLE),
    builds("app", uses("two")),
  ]);

  expect(await world.run()).toMatchObject({ status: "done" });
  expect(await changedBy(app)).toEqual(["app.js"]);
  expect(app.remote.pulls[0].body).toContain(await tipOf(lib));
  expect(app.remote.pulls[0].body).toContain("2. Release tiny.\n3. In app, update");
});

test("a campaign delivers a library whose consumer cannot be checked, and makes it a draft if it then breaks that", async () => {
  const { world, lib, breakRepo, fix } = await libraryAndApp();
  world.setScenario([
    briefs([commitment("add", "tiny")]),
    decomposes([child("add", { repo: "tiny" })]),
    childBuilds("add", BREAKING),
    judges([satisfied("add")]),
  ]);
  breakRepo("app");

  const { id, ...blocked } = await campaign(world);
  expect(blocked).toMatchObject({ status: "blocked", prs: [{ repo: "tiny", draft: false }] });

  fix("app");
  await world.sidecar.control(id, "resume");

  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({
    status: "partial",
    reason: { code: "consumer-broken" },
    prs: [{ repo: "tiny", draft: true }],
  });
  expect(lib.remote.pulls).toMatchObject([{ draft: true, body: expect.stringContaining("it breaks app") }]);
});

test("a consumer's pull request becomes a draft once its blocked library is built", async () => {
  const { world, lib, app, breakRepo, fix } = await libraryAndApp();
  world.setScenario([
    briefs([commitment("add", "tiny"), commitment("note", "app")]),
    decomposes([child("add", { repo: "tiny" }), child("note", { repo: "app" })]),
    childBuilds("add", COMPATIBLE),
    childBuilds("note"),
    judges([missed("add"), satisfied("note")], { round: 1 }),
    judges([satisfied("add"), satisfied("note")]),
  ]);
  breakRepo("tiny");
  const { id, ...blocked } = await campaign(world);
  expect(blocked).toMatchObject({ status: "blocked", prs: [{ repo: "app", draft: false }] });

  fix("tiny");
  await world.sidecar.control(id, "resume");
  await world.sidecar.waitForStatus(id, "done");

  expect(app.remote.pulls).toMatchObject([{ draft: true, body: expect.stringContaining(await tipOf(lib)) }]);
});
