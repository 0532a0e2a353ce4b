import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import * as campaigns from "../campaigns/scenario.ts";
import { greet } from "./scenario.ts";

/** What one long reply adds to the bill. */
const REPLY = { tokens: 11_200, costUsd: 0.20506 };

const longReply = { bash: "true", usage: { output: 10_000 } };
/** A model takes time to answer. These replies then come whole, so nothing shows their size before their end. */
const longReplies = Array.from({ length: 24 }, () => [{ sleep: 700 }, longReply]).flat();

function expectWithinOneReply({ usage }, { tokenCap, costCap }) {
  const [spent, cap, reply] = tokenCap
    ? [usage.tokens, tokenCap, REPLY.tokens]
    : [usage.costUsd, costCap, REPLY.costUsd];
  expect(spent).toBeGreaterThanOrEqual(cap * 0.95);
  expect(spent).toBeLessThan(cap + reply);
}

test("a review is ended at the cap too, and the run that takes up its work delivers it", async () => {
  const world = await createWorld({
    scenario: [
      { job: "build", when: { intent: "Finish" }, steps: [{ write: { "more.txt": "more\n" } }] },
      { job: "build", steps: [greet] },
      { job: "review", times: 1, steps: longReplies },
    ],
  });
  const repo = await world.repo();

  const run = await world.run({ noPlan: true, tokenCap: 30_000 });

  expect(run).toMatchObject({ status: "failed", branches: [], reason: { code: "token-cap" } });
  expect(run.reason.message).toMatch(/could not be reviewed.*detritus retry r-\w+.* a higher --token-cap/s);
  expectWithinOneReply(run, { tokenCap: 30_000 });
  const again = await world.run({ prompt: "Finish the work", noPlan: true, from: run.id, tokenCap: 100_000 });
  expect(await repo.git("show", `${again.branches[0].name}:hello.txt`)).toBe("hi");
});

test("a campaign whose intent review passes the cap delivers nothing, and says where its work is", async () => {
  const world = await createWorld({
    github: true,
    scenario: [
      campaigns.briefs([campaigns.commitment("a")]),
      campaigns.decomposes([campaigns.child("a")]),
      campaigns.builds("a"),
      { ...campaigns.judges([campaigns.satisfied("a")]), steps: longReplies },
    ],
  });
  const repo = await world.repo();

  const campaign = await campaigns.campaign(world, { tokenCap: 70_000 });

  const branch = `campaign/${campaign.id}`;
  const reason = { code: "token-cap", message: expect.stringContaining(branch) };
  expect(campaign).toMatchObject({ status: "failed", reason, prs: [] });
  expectWithinOneReply(campaign, { tokenCap: 70_000 });
  expect(await repo.git("show", `${branch}:a.txt`)).toBe("a");
});
