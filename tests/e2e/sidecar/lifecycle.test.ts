import { existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { homeFiles } from "@candyland/contracts";
import { describe, expect, test } from "vitest";
import { startServer } from "../../support/local-server.ts";
import { until } from "../../support/until.ts";
import { createWorld } from "../../support/world.ts";

const buildsWhenReleased = [{ job: "build", steps: [{ waitFor: "go" }, { write: { "greeting.txt": "hello\n" } }] }];

const inHome = (world, name) => join(world.env.CANDYLAND_HOME, name);
const sidecarsOf = (world) => world.processes().filter(({ command }) => command.includes("candyland.js"));

function writeInHome(world, name, text) {
  mkdirSync(dirname(inHome(world, name)), { recursive: true });
  writeFileSync(inHome(world, name), text);
}

/** Another program on a loopback port. It keeps the headers that it is sent. */
async function startStranger(answer) {
  const seen = [];
  const { url } = await startServer((request, response) => {
    seen.push(request.headers);
    if (answer) response.end(JSON.stringify(answer));
  });
  return { seen, url };
}

describe("starting and stopping", () => {
  test("up starts one private sidecar, and down returns only when it is gone", async () => {
    const world = await createWorld();
    const { json, stdout } = await world.detritus(["up", "--json"]);

    expect((await world.detritus(["up", "--json"])).json).toEqual(json);
    expect(stdout).not.toContain(world.sidecar.endpoint.token);
    expect(statSync(world.env.CANDYLAND_HOME).mode & 0o777).toBe(0o700);
    expect(statSync(inHome(world, homeFiles.endpoint)).mode & 0o777).toBe(0o600);

    expect((await world.detritus(["down"])).code).toBe(0);
    expect(sidecarsOf(world)).toEqual([]);
    expect(await world.detritus(["down"])).toMatchObject({ code: 0, stdout: "Candyland is not running.\n" });
  });

  test("the home is ~/.candyland, or CANDYLAND_HOME taken from the caller's folder", async () => {
    const world = await createWorld();
    for (const [setting, home] of [
      ["", join(world.env.HOME, ".candyland")],
      ["elsewhere", join(world.folder, "elsewhere")],
    ]) {
      const launch = { env: { CANDYLAND_HOME: setting } };
      await world.detritus(["up"], launch);
      const started = existsSync(join(home, homeFiles.endpoint));
      await world.detritus(["down"], launch);
      expect(started).toBe(true);
    }
  });

  test("launchers that start together all find the same one sidecar", async () => {
    const world = await createWorld();
    const results = await Promise.all([1, 2, 3, 4].map(() => world.detritus(["up", "--json"])));

    expect(results.map(({ json, stderr }) => json?.pid ?? stderr)).toEqual(Array(4).fill(world.sidecar.endpoint.pid));
    await until("the losers to exit", () => sidecarsOf(world).length === 1);
  });

  test("down refuses while work is active; forced, the work goes on with the next command", async () => {
    const world = await createWorld({ scenario: buildsWhenReleased, github: true });
    await world.repo();
    const { id } = await world.launch();
    await world.waitForAgent({ job: "build" });

    expect(await world.detritus(["down"])).toMatchObject({ code: 1, stderr: expect.stringContaining("--force") });
    expect(world.sidecar.isRunning).toBe(true);
    expect((await world.detritus(["down", "--force"])).code).toBe(0);
    expect(world.processes()).toEqual([]);

    world.release("go");
    await world.detritus(["doctor"]);
    await world.sidecar.waitForStatus(id, "done");
  });

  test("a failed start shows the tail of its own log, and none of an earlier one", async () => {
    const world = await createWorld({ env: { CANDYLAND_CONCURRENCY: "plenty" } });
    writeInHome(world, homeFiles.console, "an earlier failure\n");
    const { code, stdout, stderr } = await world.detritus(["list", "--json"]);

    expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
    expect(stderr).toMatch(/did not start.*CANDYLAND_CONCURRENCY/s);
    expect(stderr).not.toContain("an earlier failure");
  });

  test("a console log that has grown large is rotated at the next start", async () => {
    const world = await createWorld();
    writeInHome(world, homeFiles.console, "noise\n".repeat(200_000));

    expect((await world.detritus(["up"])).code).toBe(0);
    expect(statSync(inHome(world, homeFiles.console)).size).toBeLessThan(10_000);
  });
});

describe("a stale endpoint.json", () => {
  test("is replaced after a crash", async () => {
    const world = await createWorld();
    await world.sidecar.start();
    await world.sidecar.kill();

    expect(await world.detritus(["list", "--json"])).toMatchObject({ code: 0, json: [] });
  });

  test.for(["", '{"url": "http://127.0', "[]"])("is replaced when it holds %j", async (text) => {
    const world = await createWorld();
    writeInHome(world, homeFiles.endpoint, text);

    expect(await world.detritus(["list", "--json"])).toMatchObject({ code: 0, json: [] });
  });

  test.for([
    ["another program", { ok: true }],
    ["another home's sidecar", { ok: true, name: "candyland", version: "1", pid: 1 }],
    ["a program that never answers", undefined],
  ])("never gets the token sent to %s on its port", async ([, answer]) => {
    const world = await createWorld();
    const stranger = await startStranger(answer);
    const stale = { url: stranger.url, token: "stale-token", pid: process.pid, version: "1" };
    writeInHome(world, homeFiles.endpoint, JSON.stringify(stale));

    expect((await world.detritus(["down"])).stdout).toContain("not running");
    expect(await world.detritus(["list", "--json"])).toMatchObject({ code: 0, json: [] });
    expect(stranger.seen).not.toEqual([]);
    expect(JSON.stringify(stranger.seen)).not.toContain(stale.token);
  });
});

test("when another program holds the port, the sidecar takes a free one and the CLI finds it", async () => {
  const stranger = await startStranger({ ok: true });
  const world = await createWorld({ env: { CANDYLAND_PORT: new URL(stranger.url).port } });

  expect(await world.detritus(["list", "--json"])).toMatchObject({ code: 0, json: [] });
  expect(world.sidecar.endpoint.url).not.toBe(stranger.url);
  expect(stranger.seen).toEqual([]);
});
