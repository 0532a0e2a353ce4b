import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { run } from "@candyland/process";
import { cleanEnvironment } from "@candyland/replay";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { until } from "../support/until.ts";
import { startTemporal } from "../support/workers/temporal.ts";
import { createWorker } from "../support/workers/worker.ts";
import { createWorld } from "../support/world.ts";
import { provideNpm } from "./npm.ts";
import { testSlashCommands } from "./slash-commands.ts";
import { commitVersion, copyCheckout, listBuildPackages, repack, VERSION } from "./sources.ts";

const timeoutMs = 900_000;
vi.setConfig({ testTimeout: timeoutMs, hookTimeout: timeoutMs });

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "install-")));
const tarball = join(scratch, `detritus-${VERSION}.tgz`);
let npmFolder: string;

/** Runs npm for what several tests share. */
async function npm(args: string[], cwd = scratch) {
  const env = { ...cleanEnvironment(scratch), TEST_PREFIX: join(scratch, "prefix") };
  const { code, stderr } = await run(join(npmFolder, "npm"), args, { cwd, env, timeoutMs });
  expect(code, stderr).toBe(0);
}

beforeAll(async () => {
  npmFolder = provideNpm(scratch);
  await npm(["pack", "--pack-destination", scratch], copyCheckout(join(scratch, "clone")));
});
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

/** Installs globally on a world's machine. The prefix is a dot folder, as it is under nvm. */
async function install(world, source: string) {
  const prefix = join(world.folder, ".prefix");
  const bin = join(prefix, "bin");
  Object.assign(world.env, { TEST_PREFIX: prefix, PATH: [bin, npmFolder, world.env.PATH].join(delimiter) });
  const { code, stderr } = await world.exec("npm", ["install", "--global", source], { timeoutMs });
  expect(code, stderr).toBe(0);
  return {
    bin,
    folder: join(prefix, "lib", "node_modules", "detritus"),
    detritus: (...args: string[]) => world.exec(join(bin, "detritus"), args, { timeoutMs }),
  };
}

function filesIn(folder: string) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map(({ parentPath, name }) => relative(folder, join(parentPath, name))).sort();
}

async function expectWholeProduct(world, { bin, folder, detritus }) {
  expect(readdirSync(bin)).toEqual(["candyland", "detritus"]);
  expect(filesIn(join(folder, "dist"))).toEqual(filesIn(join(scratch, "clone", "dist")));
  expect((await world.exec(join(bin, "candyland"), ["--version"])).stdout).toBe(`${VERSION}\n`);
  expect((await detritus("kb", "list")).stdout).toContain("core/build");
  writeFileSync(join(world.folder, "greet.go"), "package main\n\nfunc Greet(name string) {}\n");
  expect((await detritus("code", "outline", "greet.go")).stdout).toContain("func Greet(name string)");
  expect(await detritus("demo", "--exit")).toMatchObject({ code: 0, stdout: expect.stringMatching(/Status +done/) });
}

/** Its second file can be written only if the first, which it writes just once, is still there. */
const interruptedCoder = {
  job: "build",
  steps: [{ write: { "first.txt": "first\n" }, times: 1 }, { waitFor: "go" }, { bash: "cp first.txt second.txt" }],
};

/** Begins a run, and returns a function that lets it finish and asserts that it lost nothing. */
async function beginWork(world, detritus) {
  const repo = await world.repo();
  const { json } = await detritus("run", "Add two files", "--no-plan", "--detach", "--json");
  await world.waitForAgent({ waitingFor: "go" });
  return async () => {
    world.release("go");
    const { status, branches } = await world.sidecar.waitUntilEndedOrHeld(json.id);
    expect(status).toBe("done");
    expect(await repo.git("show", `${branches[0].name}:second.txt`)).toBe("first");
  };
}

describe("from npm pack", () => {
  test("the package holds what was built, and no source or test", () => {
    const listed = execFileSync("tar", ["-tzf", tarball], { encoding: "utf8" }).trim().split("\n");

    expect(listed.filter((file) => !file.startsWith("package/dist/")).sort()).toEqual([
      "package/README.md",
      "package/package.json",
      "package/scripts/record-source.js",
    ]);
  });

  test("Temporal's SDK is neither built with nor installed, until one command adds it and a worker runs", async () => {
    const temporal = await startTemporal();
    const world = await createWorld({ env: temporal.env });
    const { folder, detritus } = await install(world, tarball);
    const packages = [...readdirSync(join(scratch, "clone", "node_modules", ".pnpm")), ...filesIn(folder)];
    expect(packages.filter((name) => name.includes("@temporalio"))).toEqual([]);
    const env = { CANDYLAND_HOME: world.env.CANDYLAND_HOME };
    const worker = await createWorker(world, { program: join(folder, "dist", "candyland.js"), env });
    await expect(worker.start()).rejects.toThrow(
      "The Temporal adapter is not installed. Run: detritus setup --temporal",
    );

    expect(await detritus("setup", "--temporal")).toMatchObject({ code: 0, stderr: "" });

    await worker.start();
    expect((await detritus("workers")).stdout).toContain(worker.name);

    await worker.stop();
    const sdk = join(world.env.CANDYLAND_HOME, "temporal", "node_modules", "@temporalio", "client", "package.json");
    writeFileSync(sdk, '{"version": "1.0.0"}');
    await expect(worker.start()).rejects.toThrow("does not fit this version. Run: detritus setup --temporal");
    expect(await detritus("setup", "--temporal")).toMatchObject({ code: 0, stderr: "" });
    await worker.start();
  });

  test("a global install gives the whole product, which runs the demo and serves the dashboard", async () => {
    const world = await createWorld();
    const installed = await install(world, tarball);
    await expectWholeProduct(world, installed);

    const { url } = (await installed.detritus("up", "--json")).json;
    const page = await (await fetch(`${url}/work`)).text();
    const [, script] = /<script[^>]* src="(.+?)"/.exec(page);
    const { status, headers } = await fetch(url + script);
    expect([status, headers.get("content-type")]).toEqual([200, expect.stringContaining("javascript")]);
  });
});

describe("in Claude Code, after an install and a setup", () => {
  beforeAll(() => npm(["install", "--global", tarball]));
  testSlashCommands(() => join(scratch, "prefix", "bin", "detritus"));
});

describe("from a git URL", () => {
  test("a global install runs the demo, and updates to a later commit with its work intact", async () => {
    const world = await createWorld({ scenario: [interruptedCoder] });
    const origin = copyCheckout(join(world.folder, "origin"));
    const buildPackages = join(world.folder, "build-packages");
    listBuildPackages(origin, buildPackages);
    commitVersion(origin, VERSION, world.env);
    const installed = await install(world, `git+${pathToFileURL(origin)}`);
    await expectWholeProduct(world, installed);
    const fetched = readFileSync(buildPackages, "utf8").split("\n");
    expect(fetched).toContainEqual(expect.stringMatching(/^esbuild@/));
    expect(
      fetched.filter((name) => /^(vitest|knip|fast-check|playwright|@biomejs|@anthropic-ai|@temporalio)/.test(name)),
    ).toEqual([]);

    const finishWork = await beginWork(world, installed.detritus);
    commitVersion(origin, "99.0.0", world.env);

    expect(await installed.detritus("update")).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(`Updated Detritus from ${VERSION} to 99.0.0.`),
    });
    expect((await installed.detritus("--version")).stdout).toBe("99.0.0\n");
    expect((await world.sidecar.get("/api/health")).version).toBe("99.0.0");
    await finishWork();
  });
});

describe("update", () => {
  test("asks for a source when none is recorded, refuses a name, and records the one it is given", async () => {
    const world = await createWorld();
    const { folder, detritus } = await install(world, tarball);
    rmSync(join(folder, "installed-from"));
    const next = repack(tarball, world.folder, { "dist/news.txt": "new" });

    expect(await detritus("update")).toMatchObject({ code: 2, stderr: expect.stringMatching(/no source.*--from/) });
    expect(await detritus("update", "--from", "detritus")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("never installed by a name"),
    });
    expect(await detritus("update", "--from", relative(world.folder, next))).toMatchObject({ code: 0, stderr: "" });
    expect(readFileSync(join(folder, "dist", "news.txt"), "utf8")).toBe("new");
    expect(world.sidecar.isRunning).toBe(false);

    expect((await detritus("update")).stdout).toContain("That tarball holds the version that you had.");

    rmSync(next);
    expect(await detritus("update")).toMatchObject({ code: 2, stderr: expect.stringContaining(next) });
  });

  test("that fails leaves the old version and its work going", async () => {
    const world = await createWorld({ scenario: [interruptedCoder] });
    const { folder, detritus } = await install(world, tarball);
    const finishWork = await beginWork(world, detritus);
    const { pid } = world.sidecar.endpoint;
    const expectFailure = async (source: string, reason: string) => {
      const stderr = expect.stringContaining(`Detritus stays at ${VERSION}: ${reason}`);
      expect(await detritus("update", "--from", source)).toMatchObject({ code: 1, stderr });
      expect(readdirSync(dirname(folder))).toEqual(["detritus"]);
    };
    const withFiles = (files) => repack(tarball, world.folder, files);

    const corrupt = join(world.folder, "corrupt.tgz");
    writeFileSync(corrupt, "no archive");
    await expectFailure(corrupt, "npm could not install it");
    await expectFailure(
      withFiles({ "package.json": '{"name":"other","version":"1.0.0"}' }),
      "the source holds another",
    );
    await expectFailure(withFiles({ "dist/detritus.js": "throw 1" }), "the new version does not run");
    expect(world.sidecar.endpoint.pid).toBe(pid);

    const neverServes = 'if (!process.argv.includes("--version")) process.exit(1);';
    await expectFailure(withFiles({ "dist/candyland.js": neverServes }), "the sidecar did not start");
    expect(readFileSync(join(folder, "installed-from"), "utf8")).toBe(`file:${tarball}`);
    await finishWork();
  });

  test("from a folder builds it and installs a copy", async () => {
    const world = await createWorld();
    const { folder, detritus } = await install(world, tarball);
    const clone = join(scratch, "clone");

    expect(await detritus("update", "--from", clone)).toMatchObject({ code: 0, stderr: "" });
    expect(realpathSync(folder)).toBe(folder);
    expect(readFileSync(join(folder, "installed-from"), "utf8")).toBe(clone);
  });

  test("that is interrupted ends npm and leaves nothing behind", async () => {
    const world = await createWorld();
    const { folder, detritus } = await install(world, tarball);
    const manifest = { name: "detritus", version: "99.0.0", scripts: { postinstall: "sleep 600" } };
    const processOf = (pattern: RegExp) => world.processes().find(({ command }) => pattern.test(command));

    const ended = detritus(
      "update",
      "--from",
      repack(tarball, world.folder, { "package.json": JSON.stringify(manifest) }),
    );
    await until("the install script", () => processOf(/^sleep 600/));
    process.kill(processOf(/bin\/detritus update/).pid, "SIGINT");

    expect(await ended).toMatchObject({ code: 1, stderr: expect.stringContaining(`stays at ${VERSION}: interrupted`) });
    expect(readdirSync(dirname(folder))).toEqual(["detritus"]);
    expect(world.processes()).toEqual([]);
  });

  test("leaves a clone to git", async () => {
    const world = await createWorld();

    expect(await world.detritus(["update", "--from", tarball])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("git pull"),
    });
  });
});
