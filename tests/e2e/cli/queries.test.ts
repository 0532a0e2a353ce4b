import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startCli } from "../../support/cli-session.ts";
import { createWorld } from "../../support/world.ts";

const greet = { write: { "greeting.txt": "hello\n" } };
const ESCAPES = "\x1b]0;title\x07\x1b[2J\x9b1A";

test("list filters, pages and says when there is more", async () => {
  const world = await createWorld();
  const [app, api] = [await world.repo(), await world.repo({ name: "api" })];
  await world.sidecar.start();
  const create = (prompt, repo) => world.sidecar.post("/api/runs", { prompt, folders: [repo.path] });
  const apples = await create("Count apples", app);
  const pears = await create("Count pears", api);
  await world.sidecar.control(pears.id, "stop");
  const listed = async (...args) => (await world.detritus(["list", "--json", ...args])).json.map(({ id }) => id);

  expect(await listed("--all")).toEqual([pears.id, apples.id]);
  expect(await listed("--status", "stopped,failed")).toEqual([pears.id]);
  expect(await listed("--repo", "api")).toEqual([pears.id]);
  expect(await listed("--repo", ".")).toEqual([apples.id]);
  expect(await listed("--search", "apples")).toEqual([apples.id]);
  expect(await listed("--to", "2001-01-01")).toEqual([]);
  expect(await world.detritus(["list", "--limit", "1"])).toMatchObject({
    stdout: expect.stringMatching(/^ID .*\nr-\w+ +stopped .* Count pears\n$/),
    stderr: expect.stringContaining("--all"),
  });
});

test("logs show what agents said, by task or agent, and can be followed to the end", async () => {
  const world = await createWorld({
    scenario: [
      { job: "plan", steps: [{ say: "Planning aloud" }] },
      { job: "build", steps: [{ say: "Building aloud" }, { waitFor: "go" }, greet] },
    ],
  });
  await world.repo();
  const { id } = await world.launch();
  const follower = startCli(world, ["logs", id, "--follow"]);
  await follower.shows("Building aloud");
  world.release("go");
  const followed = await follower.ended;
  const logs = async (...args) => (await world.detritus(["logs", id, ...args])).stdout;
  const { items: agents } = await world.sidecar.get(`/api/work/${id}/agents`);

  expect(followed).toMatchObject({ code: 0, stdout: await logs() });
  expect((await logs("--task", "main")).match(/\w+ aloud/g)).toEqual(["Building aloud"]);
  expect((await logs("--agent", agents.find(({ job }) => job === "plan").id)).match(/\w+ aloud/g)).toEqual([
    "Planning aloud",
  ]);
  expect(await logs("--no-output")).not.toContain("aloud");
  expect(JSON.parse(await logs("--json"))).toEqual(await world.sidecar.events(id));
  expect(await world.detritus(["logs", id, "--task", "mian"])).toMatchObject({ code: 2, stdout: "" });
});

test("a log of many pages is whole, and a reader that leaves early causes no error", async () => {
  const world = await createWorld({ scenario: [{ job: "build", steps: [{ raw: "flood", count: 2500 }, greet] }] });
  await world.repo();
  const { id } = await world.run();
  expect((await world.detritus(["logs", id, "--json"])).json).toHaveLength((await world.sidecar.events(id)).length);

  const cli = startCli(world, ["logs", id]);
  cli.child.stdout.destroy();
  expect(await cli.ended).toMatchObject({ code: 0, stderr: "" });
});

test("a piped diff applies byte for byte", async () => {
  const contents = `one\r\n\ttwo ${ESCAPES} é  \nno newline`;
  const world = await createWorld({ scenario: [{ job: "build", steps: [{ write: { "odd.txt": contents } }] }] });
  const repo = await world.repo();
  const { id } = await world.run();

  const { stdout: input } = await world.detritus(["diff", id]);
  await repo.asUser(() => world.exec("git", ["apply"], { input }));
  expect(readFileSync(join(repo.path, "odd.txt"), "utf8")).toBe(contents);
});

test("no command lets control sequences of a user or an agent reach the terminal", async () => {
  const steps = [{ say: ESCAPES }, { write: { "odd.txt": ESCAPES } }];
  const world = await createWorld({ scenario: [{ job: "build", steps, report: { summary: `Did ${ESCAPES}` } }] });
  await world.repo();
  const launched = await world.detritus(["run", `Greet ${ESCAPES}`, "--no-plan"]);
  const [{ id, prompt }] = (await world.detritus(["list", "--json"])).json;

  const commands = [["list"], ["status", id], ["status", id, "--json"], ["logs", id], ["diff", id]];
  const shown = await Promise.all(commands.map((args) => startCli(world, args, { columns: 80 }).ended));
  for (const { code, stdout } of [launched, ...shown]) {
    expect(code).toBe(0);
    expect(stdout).not.toMatch(/[^\P{Cc}\t\n]/u);
  }
  expect(prompt).toBe(`Greet ${ESCAPES}`);
});
