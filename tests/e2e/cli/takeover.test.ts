import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { buildsItsFile, delivered, plans, task } from "../../flows/runs/scenario.ts";
import { startServer } from "../../support/local-server.ts";
import { startOnTerminal } from "../../support/terminal-session.ts";
import { createWorld } from "../../support/world.ts";

const halfDone = { job: "build", steps: [{ write: { "half.txt": "half\n" } }, { waitFor: "never" }] };

test("a working agent's edits are checked out, and a retry delivers them with the user's commit", async () => {
  const world = await createWorld({ scenario: [halfDone] });
  const repo = await world.repo();
  const { id } = await world.launch();
  await world.waitForAgent({ waitingFor: "never" });
  expect((await world.detritus(["checkout", id])).stdout).toContain(`git switch takeover-${id}`);
  const { json } = await world.detritus(["checkout", id, "--json"]);
  await repo.git("switch", "--quiet", json.branches[0].name);
  await repo.commit({ "mine.txt": "mine\n" });
  expect(await world.detritus(["retry", id])).toMatchObject({ stderr: expect.stringContaining("it is running") });

  await world.detritus(["stop", id]);
  world.setScenario([plans(task("more")), buildsItsFile]);
  const retried = await world.detritus(["retry", id, "Add more", "--token-cap", "4000000", "--json"]);
  expect(retried).toMatchObject({ code: 0, json: { status: "done", tokenCap: 4_000_000 } });
  expect(await delivered(repo, retried.json)).toEqual(["half.txt", "mine.txt", "more.txt"]);
});

test("the real claude continues a copy of an agent's conversation once its worktree is gone", async () => {
  const world = await createWorld({ agent: "claude", scenario: [plans(task("a")), buildsItsFile] });
  const repo = await world.repo();
  const { id } = await world.run();
  await world.detritus(["gc"]);
  const { items } = await world.sidecar.get(`/api/work/${id}/agents`);
  const coder = items.find(({ job }) => job === "build");

  expect((await world.detritus(["attach", id, "--json"])).json.agent.job).toBe("review");
  expect((await world.detritus(["attach", id, "--agent", "a-none"])).stderr).toContain("has no agent a-none");
  const { stdout, stderr } = await world.detritus(["attach", id, "--agent", coder.id]);
  expect(stderr).toContain(`${coder.id}, the coder of task a`);
  expect(stdout).toContain(`cd ${repo.path} && `);

  const projects = join(world.env.HOME, ".claude", "projects");
  const transcripts = () =>
    readdirSync(projects, { recursive: true })
      .filter((file) => file.endsWith(".jsonl"))
      .map((file) => readFileSync(join(projects, file), "utf8"));
  const before = transcripts();
  // The scripted model would play the coder again. This one refuses, and claude stores the question all the same.
  const model = await startServer((_request, response) => response.writeHead(400).end("{}"));
  const env = { ANTHROPIC_BASE_URL: model.url };
  await world.exec("sh", ["-c", `${stdout.trim()} -p "Why that file?"`], { env });
  const after = transcripts();
  expect(after).toEqual(expect.arrayContaining(before));
  expect(after.filter((text) => !before.includes(text))).toEqual([expect.stringMatching(/a\.txt.*Why that file\?/s)]);

  // These are the answers that claude asks of a user who starts it for the first time.
  const firstStart = {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: [world.env.ANTHROPIC_API_KEY.slice(-20)] },
    projects: { [repo.path]: { hasTrustDialogAccepted: true } },
  };
  writeFileSync(join(world.env.HOME, ".claude.json"), JSON.stringify(firstStart));
  await startOnTerminal(world, ["attach", id, "--agent", coder.id]).shows("Write(a.txt)");
});
