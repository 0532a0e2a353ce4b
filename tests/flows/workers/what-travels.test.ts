import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "@candyland/replay";
import { expect, test } from "vitest";
import { tell, toldIn } from "../steering/scenario.ts";
import { greets, settings } from "../trial/scenario.ts";
import { worldWithWorker } from "./with-worker.ts";

const USERS = "us3rs-0wn-9f8e7d6c5b4a";
const WORKERS = "w0rk3rs-0wn-1a2b3c4d5e6f";

const call = (tool, input = {}) => ({ call: tool, with: input });
const coder = (...steps) => ({ job: "build", steps: [...steps, ...greets.steps] });

/** The files under `folder` that hold `value`. */
const filesWith = (value: string, folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .filter((file) => readFileSync(file).includes(value));

test("each machine keeps its own secrets, and NODE_ENV reaches the worker", async () => {
  const { world, machine } = await worldWithWorker({
    scenario: [coder({ bash: "env; cat .env" }), { job: "review", steps: [{ waitFor: "go" }] }],
    env: { NPM_TOKEN: `${USERS}1`, SENTRY_TOKEN: `${USERS}2`, ANTHROPIC_API_KEY: `${USERS}3`, NODE_ENV: "test" },
    ofWorker: { NPM_TOKEN: `${WORKERS}1`, CANDYLAND_SANDBOX: "on" },
  });
  const verify = 'echo "$NPM_TOKEN"; cat .env; test -n "$NPM_TOKEN" && test "$NODE_ENV" = test';
  const ci = { ".github/workflows/release.yml": "# Uses SENTRY_TOKEN\n" };
  const repo = await world.repo({ files: { ...settings({ verify, copy: ".env" }), ".gitignore": ".env\n", ...ci } });
  await repo.write({ ".env": `DB_PASSWORD=${USERS}4\n` });
  writeFiles(machine.env.CANDYLAND_HOME, { "worker/files/app/.env": `DB_PASSWORD=${WORKERS}2\n` });

  const { id } = await world.launch({ remote: true });
  await machine.waitForAgent({ job: "review", waitingFor: "go" });
  expect(filesWith(USERS, machine.folder)).toEqual([]);
  machine.release("go");

  const run = await world.sidecar.waitUntilEndedOrHeld(id);
  expect(run.status).toBe("done");
  expect(run.notices).toContain("The worker does not have your SENTRY_TOKEN, so the run goes without.");
  expect(JSON.stringify(await world.sidecar.events(id))).toContain("NPM_TOKEN=[redacted]");
  await world.sidecar.stop();
  expect(filesWith(WORKERS, world.folder)).toEqual([]);
});

test("a secret that the user spells out at the launch or later stays out of a worker's commits", async () => {
  const [early, late] = [`${USERS}1`, `${USERS}2`];
  const { world, worker, machine } = await worldWithWorker({
    scenario: [
      {
        job: "build",
        when: { attempt: 1 },
        steps: [{ waitFor: "go" }, { write: { "deploy.cfg": `${early} ${late}` } }],
      },
      { job: "build", steps: [{ write: { "deploy.cfg": "clean\n" } }] },
    ],
    env: { NPM_TOKEN: early, SENTRY_TOKEN: late },
  });
  const repo = await world.repo();
  const { id } = await world.launch({ remote: true, noPlan: true, prompt: `Deploy with ${early}` });
  await machine.waitForAgent({ job: "build", waitingFor: "go" });
  await tell(world, id, `Report errors with ${late}`);
  await machine.waitForAgent(({ job, brief }) => job === "build" && brief.told);
  await worker.restart();
  machine.release("go");

  const run = await world.sidecar.waitUntilEndedOrHeld(id);
  expect(run.status).toBe("done");
  expect(await repo.git("show", `${run.branches[0].name}:deploy.cfg`)).toBe("clean");
  expect(JSON.stringify(machine.agents().map(({ brief }) => brief))).toMatch(
    /deploy\.cfg holds the secret value of (NPM|SENTRY)_TOKEN, (NPM|SENTRY)_TOKEN\./,
  );
});

test("a worker that lacks a secret or a file declines, and takes the run once it has them", async () => {
  const { world, worker, machine } = await worldWithWorker({ scenario: [greets], env: { NPM_TOKEN: USERS } });
  const files = { ...settings({ verify: "true", copy: ".env" }), ".gitignore": ".env\n", "ci.sh": "echo $NPM_TOKEN\n" };
  await (await world.repo({ files })).write({ ".env": "PORT=1\n" });

  const { id, status, reason } = await world.run({ remote: true });
  expect({ status, code: reason.code }).toEqual({ status: "blocked", code: "worker-declined" });
  expect(reason.message).toMatch(/birch.*lacks NPM_TOKEN.*lacks \.env.*worker\/files\/app on the worker/s);
  expect(machine.agents()).toEqual([]);

  writeFiles(machine.env.CANDYLAND_HOME, { "worker/files/app/.env": "PORT=2\n" });
  await worker.stop();
  await worker.start({ env: { NPM_TOKEN: WORKERS } });
  await world.sidecar.control(id, "resume");
  expect((await world.sidecar.waitUntilEndedOrHeld(id)).status).toBe("done");
});

test("new words interrupt an agent on the worker, and its reviewer hears them", async () => {
  const { world, machine } = await worldWithWorker({ scenario: [coder({ waitFor: "go" })] });
  await world.repo();
  const { id } = await world.launch({ remote: true });
  await machine.waitForAgent({ job: "build", waitingFor: "go" });

  await tell(world, id, "Sign it");
  await machine.waitForAgent(({ job, brief }) => job === "build" && brief.told);
  machine.release("go");

  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({ status: "done", reviews: [{ round: 1 }] });
  expect(machine.agents({ job: "review" }).map(({ brief }) => toldIn(brief))).toEqual([["Sign it"]]);
});

test("agents on a worker have the user's doctrine and lessons, and a lesson of theirs is the user's", async () => {
  const lesson = { id: "db", kind: "fact", bullets: ["Start Postgres first."] };
  const steps = [call("kb_get", { name: "house" }), call("skill_search", { query: "port" }), call("skill_put", lesson)];
  const { world, machine } = await worldWithWorker({ scenario: [coder(...steps)] });
  const homeWith = (who: string) => ({
    "doctrine/house.md": `---\ndescription: Our rules\n---\n\nThe rules of ${who}.\n`,
    "lessons/port.md": `---\nkind: fact\nstatus: confirmed\n---\n\n- The port of ${who}.\n`,
  });
  writeFiles(world.env.CANDYLAND_HOME, homeWith("the user"));
  writeFiles(machine.env.CANDYLAND_HOME, homeWith("the operator"));
  await world.repo();

  const { id } = await world.run({ remote: true });

  const answers = machine.agents({ job: "build" })[0].tools.map(({ text }) => text);
  expect(answers.join("\n")).toMatch(/The rules of the user.*The port of the user/s);
  const { stdout } = await world.detritus(["skill", "search", "postgres"]);
  expect(stdout).toContain(`db (fact): verified by run ${id}\n- Start Postgres first.`);
});
