import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createWorld } from "../support/world.ts";
import { greet, planOf, task } from "./scenes.ts";

const DECLARED = "declared-7f3a9c1e5b";
const UNDECLARED = `ghp_${"z9Y8".repeat(9)}`;

test("no secret reaches the events, the store, the logs, a commit message or the pull request", async () => {
  const both = `${DECLARED} and\n${UNDECLARED}`;
  const world = await createWorld({
    github: true,
    env: { CANDYLAND_BACKOFF_MS: "1" },
    scenario: [
      planOf(task("a", { title: `Use ${both}` })),
      {
        job: "build",
        steps: [
          { fault: "crash", stderr: both, times: 1 },
          { fault: "usage-limit", wording: "429", text: `Rate limit for ${both}`, times: 1 },
          { bash: "env; cat $CANDYLAND_HOME/endpoint.json $CANDYLAND_HOME/agents/*/mcp.json", say: both },
          { call: "comms_send", with: { to: "reviewer", type: DECLARED, body: both } },
          { call: "check" },
          greet,
        ],
        report: { summary: both },
      },
      { job: "review", report: { summary: both, findings: [{ severity: "note", file: "hello.txt", issue: both }] } },
    ],
  });
  const { remote } = await world.repo({ files: { ".candyland.json": '{"verify":["env"]}' } });

  const run = await world.run({ env: { DEPLOY_TOKEN: DECLARED } });

  expect(run.status).toBe("done");
  const seenByAgent = world
    .agents({ job: "build" })
    .at(-1)
    .tools.find(({ name }) => name === "Bash").text;
  const agentToken = seenByAgent.match(/Bearer ([\w-]+)/)[1];
  const secrets = [DECLARED, UNDECLARED, agentToken, world.env.GH_TOKEN, world.sidecar.endpoint.token];
  const store = join(world.env.CANDYLAND_HOME, "db");
  const places = {
    record: JSON.stringify(run),
    events: JSON.stringify(await world.sidecar.events(run.id)),
    store: readdirSync(store)
      .map((file) => readFileSync(join(store, file), "latin1"))
      .join(),
    log: world.sidecar.log,
    commits: await remote.git("log", remote.pulls[0].head),
    pull: JSON.stringify(remote.pulls[0]),
  };
  const leaks = Object.entries(places).flatMap(([place, text]) =>
    secrets.filter((secret) => text.includes(secret)).map((secret) => `${secret} in ${place}`),
  );
  expect(leaks).toEqual([]);
  expect(places.pull).toContain("redacted");
});
