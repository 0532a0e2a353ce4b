import { expect, test } from "vitest";
import { waitForAgents } from "../../flows/agents/scenario.ts";
import * as campaigns from "../../flows/campaigns/scenario.ts";
import { builds, discovers, finding, launchQuest, quest, steers } from "../../flows/quests/scenario.ts";
import { forEachExecutor } from "./executors.ts";

forEachExecutor((setUp) => {
  test("a coder's question reaches the quest lead and is answered, also when one agent runs at a time", async () => {
    const { world, terms } = await setUp({
      scenario: [
        { ...discovers(1, finding("a")), steps: [{ bash: "true", usage: { input: 810_000 } }] },
        steers(),
        { ...builds("a"), when: { feedback: "Keep the name." } },
        { job: "build", steps: [{ escalate: { kind: "definition", question: "Rename it?" } }] },
        { job: "decide", when: { role: "tech-lead" }, report: { action: "escalate", text: "Not mine to say." } },
        { job: "decide", report: { action: "answer", text: "Keep the name." } },
      ],
    });

    const answer = { role: "quest-lead", action: "answer" };
    expect(await quest(world, { ...terms, tokenCap: 1_000_000 })).toMatchObject({
      status: "done",
      escalations: [{ question: expect.stringContaining("Rename it?"), answer }],
    });
  });

  test("a quest's runs work at once, and each opens its own pull request", async () => {
    const { world, repo, terms, workerNames } = await setUp({
      workers: 2,
      scenario: [
        discovers(1, finding("a"), finding("b")),
        steers(),
        ...["a", "b"].map((key) => builds(key, { waitFor: "both" })),
      ],
    });
    const { id } = await launchQuest(world, terms);
    await waitForAgents(world, 2, { waitingFor: "both" });
    world.release("both");

    const { status, runs } = await world.sidecar.waitUntilEndedOrHeld(id);

    expect([status, repo.remote.pulls.length]).toEqual(["done", 2]);
    const records = await Promise.all(runs.map(({ id }) => world.sidecar.record(id)));
    expect(new Set(records.map(({ worker }) => worker))).toEqual(new Set(workerNames));
  });

  test.for([
    ["merges it with no second review", "b.md", { "a.md": "a\n", "b.md": "b\n" }, 2],
    ["resolves the conflict, and is reviewed again", "a.md", { "a.md": "a and b\n" }, 3],
  ])("a campaign's child that finds the tip moved %s", async ([, fileOfB, files, reviews]) => {
    const { briefs, child, commitment, decomposes, judges, satisfied } = campaigns;
    const { world, repo, terms } = await setUp({
      workers: 2,
      scenario: [
        briefs([commitment("a"), commitment("b")]),
        decomposes([child("a"), child("b")]),
        campaigns.builds("a", { bash: "echo a > a.md" }, { waitFor: "both" }),
        campaigns.builds("b", { bash: `echo b > ${fileOfB}` }),
        { job: "review", when: { instruction: "Write b.txt", round: 1 }, steps: [{ waitFor: "landed" }] },
        { job: "repair", steps: [{ write: { "a.md": "a and b\n" } }] },
        judges([satisfied("a"), satisfied("b")]),
      ],
    });
    const { id } = await campaigns.launchCampaign(world, terms);
    await world.waitForAgent({ waitingFor: "landed" });
    world.release("both");
    await world.sidecar.waitForEvent(id, "branch.delivered");
    expect(Object.keys(await repo.remote.branches())).toEqual(["main"]);
    world.release("landed");

    expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({ status: "done" });
    expect(repo.remote.pulls).toHaveLength(1);
    expect(await repo.remote.files(repo.remote.pulls[0].head)).toMatchObject({ ...files, "b.txt": "b\n" });
    expect(world.agents({ job: "review" })).toHaveLength(reviews);
  });
});
