import { expect, test } from "vitest";
import { commits, proof, runOn, strengthsOf, withDouble } from "../proofs/scenario.ts";
import { jobsOf, plansAndBuilds, task } from "./scenario.ts";

test("a small fix is planned, built, proved and reviewed by two agents", async () => {
  const report = {
    summary: "The plan.",
    commitments: [commits("double")],
    tasks: [task("double", { files: ["src/lib.js", "test/double.js"] })],
    built: { summary: "Added it.", commitMessage: "Add double\n\nCallers need it.", proofs: [proof("double")] },
  };
  const { world, repo, run } = await runOn([plansAndBuilds([{ write: withDouble }], { report })], { github: true });

  expect(run).toMatchObject({
    status: "done",
    tasks: [{ id: "main", title: "Write double", state: "done", attempt: 1, note: "Added it." }],
    builtBy: [{ runtime: "claude" }],
    reviewedBy: [{ runtime: "claude" }],
  });
  expect(jobsOf(world)).toEqual(["plan", "review"]);
  expect(strengthsOf(run)).toEqual({ double: "satisfied proved" });
  const [{ head, body }] = repo.remote.pulls;
  expect(await repo.remote.git("log", "-1", "--format=%B", head)).toContain("Add double\n\nCallers need it.");
  expect(body).toContain("Built by claude");

  const { items: agents } = await world.sidecar.get(`/api/work/${run.id}/agents`);
  expect(agents).toMatchObject([{ role: "tech-lead", taskId: "main", result: "passed" }, { role: "reviewer" }]);
  const trace = (await world.sidecar.get(`/api/work/${run.id}/trace`)).trim().split("\n").map(JSON.parse);
  expect(trace.find(({ type }) => type === "task").ownerAgentId).toBe(agents[0].id);

  const [{ brief }] = world.agents({ job: "review" });
  expect(brief.unquoted.join()).toMatch(/Add half.*README/);
  expect(brief.attention.join()).toContain("One agent wrote both");
  expect(brief.claims).toEqual([{ task: "Write double", summary: "Added it." }]);
});
