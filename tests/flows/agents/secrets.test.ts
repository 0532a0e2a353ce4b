import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { until } from "../../support/until.ts";
import { greet, planOf, task } from "./scenario.ts";

const TYPED = `glpat-${"t5Y4".repeat(6)}`;
const DECLARED = "declared-7f3a9c1e5b";
const FROM_FILE = "Tr0ub4dor-3";
const UNNAMED = "q7Zk2LmP9xT4vB8nR3wY6cHd";

test("the user's words reach the coder as typed, and a new goal that holds a secret is refused", async () => {
  const world = await createWorld({
    env: { CANDYLAND_AGENT_ATTEMPTS: "1", DEPLOY_TOKEN: DECLARED },
    scenario: [
      { job: "build", when: { attempt: 1 }, times: 1, report: false },
      { job: "build", steps: [greet] },
    ],
  });
  await world.repo();
  const { id } = await world.run({ prompt: `Reject ${TYPED}`, noPlan: true, attended: true });
  const edit = (goal: string) => world.sidecar.request("POST", `/api/runs/${id}/decide`, { action: "edit", goal });

  expect((await edit(`Send ${DECLARED}`)).body.error.message).toContain("holds the value of DEPLOY_TOKEN");
  await edit(`Accept ${TYPED}`);

  await world.sidecar.waitForStatus(id, "done");
  const instructions = world.agents({ job: "build" }).map(({ brief }) => brief.task.instruction);
  expect(instructions).toEqual([`Reject ${TYPED}`, expect.stringContaining(`Accept ${TYPED}`)]);
});

test("a plan is acted on as written, whatever this work, other work or a dry run has in its environment", async () => {
  const file = "src/firebase/plum-orchard-41.ts";
  const world = await createWorld({
    scenario: [
      planOf(task("a", { instruction: `Edit ${file}`, files: [file], verify: [`test -s ${file}`] })),
      { job: "build", steps: [{ write: { [file]: "x\n" } }], report: { summary: "Signs with shop-dev-signing-7." } },
    ],
  });
  const repo = await world.repo({ files: { "compose.yaml": "JWT_SECRET: shop-dev-signing-7\n" } });
  await world.sidecar.start();
  const other = { prompt: "Other work", folders: [repo.path], env: { OTHER_TOKEN: "plum-orchard-41" } };
  await world.sidecar.post("/api/runs/preview", other);
  await world.sidecar.post("/api/runs", other);

  const env = { AUTH_PROVIDER: "firebase", JWT_SECRET: "shop-dev-signing-7", CANDYLAND_PROOF: "report" };
  const run = await world.run({ prompt: `Write ${file}`, env });

  expect(run).toMatchObject({ status: "done", title: `Write ${file}`, tasks: [{ files: [file] }] });
  expect(JSON.stringify(await world.sidecar.events(run.id))).not.toContain("[redacted].ts");
});

test("a secret in the change goes back to the coder after the work has lost its value", async () => {
  const fixes = { job: ["repair", "fix"], steps: [{ write: { "deploy.cfg": "clean\n" } }] };
  const leaks = { bash: "(echo $DEPLOY_TOKEN; cat .env) > deploy.cfg", times: 1 };
  const world = await createWorld({ scenario: [{ job: "build", steps: [leaks, { waitFor: "never" }] }] });
  const repo = await world.repo({ files: { ".gitignore": ".env", ".worktreeinclude": ".env" } });
  await repo.write({ ".env": `DB_PASSWORD=${FROM_FILE}\n` });
  const { id } = await world.launch({ noPlan: true, env: { DEPLOY_TOKEN: DECLARED } });
  await world.waitForAgent({ waitingFor: "never" });
  await world.sidecar.kill();
  await repo.write({ ".env": "DB_PASSWORD=quince-meadow-52\n" });
  await world.sidecar.start();
  await world.sidecar.waitForStatus(id, "blocked");

  const { stdout } = await world.detritus(["resume", id]);
  expect(stdout).toMatch(/lacks\s+DEPLOY_TOKEN\./);
  expect((await world.sidecar.record(id)).notices).toContainEqual(expect.stringContaining("lacks DEPLOY_TOKEN."));
  await world.waitForAgent({ job: "build", resumed: true });
  await world.sidecar.control(id, "stop");
  world.setScenario([{ job: "build", steps: [greet] }, fixes]);
  const run = await world.run({ noPlan: true, from: id });

  expect(run.status).toBe("done");
  expect(JSON.stringify(world.agents().map(({ brief }) => brief))).toContain(
    "deploy.cfg holds the secret value of DB_PASSWORD, DEPLOY_TOKEN",
  );
  expect(await repo.git("show", `${run.branches[0].name}:deploy.cfg`)).toBe("clean");
});

test("a copied file's secret is kept out of the title, the branch, the pull request and the change", async () => {
  const world = await createWorld({
    github: true,
    scenario: [
      { job: "build", times: 1, steps: [{ bash: "cp database.yml example.yml" }] },
      { job: "build", steps: [{ write: { "example.yml": "password:\n" } }] },
    ],
  });
  const copied = ".env\ndatabase.yml\n";
  const repo = await world.repo({ files: { ".gitignore": copied, ".worktreeinclude": copied } });
  await repo.write({ ".env": `DEPLOY_TOKEN=${DECLARED}\n`, "database.yml": `password: ${UNNAMED}\n` });

  const run = await world.run({ noPlan: true, prompt: `Use ${DECLARED} to deploy` });

  expect(run).toMatchObject({ status: "done", title: "Use [redacted] to deploy" });
  expect(run.notices).toContainEqual(expect.stringContaining("spells out the value of DEPLOY_TOKEN"));
  const [pull] = repo.remote.pulls;
  expect(JSON.stringify(pull)).not.toContain(DECLARED);
  expect(await repo.remote.files(pull.head)).toMatchObject({ "example.yml": "password:\n" });
  const { stdout: trace } = await world.detritus(["trace", run.id]);
  expect(trace).toContain("Use [redacted] to deploy");
  expect(trace).not.toContain(DECLARED);
});

test("credentials in the checkout's git config are kept only while work uses the repo", async () => {
  const reads = { bash: "git config http.https://git.example/.extraheader | wc -c > header.txt" };
  const world = await createWorld({ scenario: [{ job: "build", steps: [reads] }] });
  const repo = await world.repo();
  await repo.git("config", "http.https://git.example/.extraheader", `X-Key: ${DECLARED}`);
  await repo.git("config", `url.https://me:${DECLARED}@git.example/.insteadOf`, "example:");
  const holders = async () => (await world.exec("grep", ["-rl", DECLARED, world.env.CANDYLAND_HOME])).stdout;

  for (const _ of ["in new worktrees", "in pooled ones"]) {
    const run = await world.run({ noPlan: true });
    expect(Number(await repo.git("show", `${run.branches[0].name}:header.txt`))).toBeGreaterThan(DECLARED.length);
    await until("the credentials to go", async () => (await holders()) === "");
  }
});
