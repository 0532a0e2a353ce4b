import { expect, test } from "vitest";
import { briefs, campaign, child, commitment, decomposes, judges, satisfied } from "../campaigns/scenario.ts";
import { changedBy, childBuilds, node, nodeRepos, tipOf } from "./scenario.ts";

test("a campaign adds to a library and uses that in an app, whose later child starts from the coming version", async () => {
  const { world, app, lib } = await nodeRepos();
  world.setScenario([
    briefs([commitment("add", "tiny"), commitment("use", "app"), commitment("more", "app")]),
    decomposes([
      child("add", { repo: "tiny" }),
      child("use", { repo: "app", deps: ["add"] }),
      child("more", { repo: "app", deps: ["use"] }),
    ]),
    childBuilds("add", node.libChange),
    childBuilds("use", node.appChange),
    childBuilds("more"),
    judges(["add", "use", "more"].map(satisfied)),
  ]);

  const record = await campaign(world);

  expect(record, JSON.stringify(record.reason)).toMatchObject({ status: "done" });
  expect(await changedBy(app)).toEqual(["app.js", "app.test.js", "more.txt", "package.json", "use.txt"]);
  expect(app.remote.pulls).toMatchObject([{ draft: true, body: expect.stringContaining(await tipOf(lib)) }]);
  expect(lib.remote.pulls[0].body).toContain("1. tiny: this pull request\n2. Release tiny.\n3. In app, update");
});
