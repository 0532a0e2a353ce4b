import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { briefs, builds, campaign, child, commitment, decomposes, judges, satisfied } from "../campaigns/scenario.ts";
import { briefsOf, sendBack } from "./scenario.ts";

const inWeb = (key) => child(key, { repo: "web", commitments: ["b"] });

test.for([
  { keys: ["fails"], note: /Your rework ".*Say more\." was not done\. Part fails: / },
  { keys: ["c", "fails"], note: /Your rework ".*Say more\." was done only in part\. Part fails: / },
  { keys: ["c"], note: undefined },
])("status says what became of a campaign's rework with the children $keys", async ({ keys, note }) => {
  const scenario = [
    briefs([commitment("a", "api"), commitment("b", "web")]),
    decomposes(keys.map(inWeb), { round: 2 }),
    decomposes([child("a", { repo: "api" }), child("b", { repo: "web" })]),
    ...["a", "b", "c"].map((key) => builds(key)),
    { job: "build", when: { instruction: "Write fails.txt" }, steps: [] },
    judges([satisfied("a"), satisfied("b")]),
  ];
  const world = await createWorld({ scenario, env: { CANDYLAND_AGENT_ATTEMPTS: "1" } });
  await world.repo({ name: "api" });
  await world.repo({ name: "web" });
  const { id } = await campaign(world, { autonomyLevel: "L2" });

  await sendBack(world, id, { findings: [{ repo: "web", file: "README.md", issue: "Say more." }] });
  await world.sidecar.waitForStatus(id, "needs-approval");

  const status = (await world.detritus(["status", id])).stdout.replace(/\s+/g, " ");
  if (note) expect(status).toMatch(note);
  else expect(status).not.toContain("Your rework");
  expect(status).toContain("Rework In web, README.md: Say more.");
  expect(JSON.stringify(briefsOf(world, "decompose").at(-1))).toContain("In web, README.md: Say more.");
});
