import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { task } from "../flows/agents/scenario.ts";
import { programs } from "../support/programs.ts";
import { createWorld } from "../support/world.ts";

const call = (name, input = {}) => ({ name, input });
const numberOf = (printed) => /^===== Request (\d+) from/m.exec(printed)[1];

/** The call that fetches a request's doctrine. A page may end anywhere in the brief. */
function doctrine(request) {
  const [, brief] = /<brief>\s*(\{.*)\s*<\/brief>/.exec(request.replace(/\n\n===== Page .*\n/g, ""));
  return [call("kb_get", { names: JSON.parse(brief).doctrine })];
}

async function allPages(relay, request) {
  const page = /--page (\d+)$/.exec(request.trim())?.[1];
  if (!page) return request;
  return allPages(relay, request + (await relay(["show", numberOf(request), "--page", page])).stdout);
}

async function startTrial(world, ...args) {
  const folder = join(world.folder, "it's a trial");
  const env = { PASSED: "yes", NOT_PASSED: "no" };
  const started = await world.exec(process.execPath, [programs.relay, "start", "--folder", folder, ...args], { env });
  const script = (name) => (args, input?) => world.exec(join(folder, name), args, { input });
  const relay = script("relay");
  if (started.code === 0) onTestFinished(() => relay(["stop"]));
  return { started, relay, detritus: script("detritus"), exec: script("exec") };
}

test("agents answered through the relay, two of them at once, take a repository to a pull request", async () => {
  const world = await createWorld();
  const repo = await world.repo();
  await repo.commit({ "later.txt": "the fix" });
  const { relay, detritus, exec } = await startTrial(world, `shop=${repo.path}#HEAD~1`, "--env", "PASSED");
  const answer = async (request, items, ...flags) =>
    (await relay(["answer", numberOf(request), ...flags], JSON.stringify(items))).stdout;
  const whole = (request) => allPages(relay, request);

  const shell = await exec(["sh", "-c", 'echo "$PASSED,$NOT_PASSED"; git log --all --format=%s']);
  expect(shell.stdout).toBe("yes,\nStart\n");
  const { id } = (await detritus(["run", "Add two files", "--detach", "--json"])).json;

  const planning = await whole((await relay(["next"])).stdout);
  expect(planning).toContain(`the tech-lead of ${id} (job plan, attempt 1)`);
  expect(planning).toMatch(/----- system prompt.*You are the tech lead.*----- tool Bash.*Add two files/s);

  for (const [bad, complaint] of [
    ['[{"name": "Bash"} {}]', '{"name": "Bash"} <HERE>{}'],
    ['{"name": "WebFetch"}', 'no tool "WebFetch"'],
    ['{"tool": "Bash"}', "Item 1 is not a tool call"],
  ]) {
    const { code, stderr } = await relay(["answer", "1"], bad);
    expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining(complaint) });
    expect(readFileSync(/kept in (.*)\.$/m.exec(stderr)[1], "utf8")).toBe(bad);
  }

  const long = await answer(planning, [...doctrine(planning), call("Bash", { command: "seq 100000 103500" })]);
  expect(long).not.toContain("----- system prompt");
  expect(long.length).toBeLessThan(28_000);
  expect(await whole(long)).toMatch(/result of call 2, Bash\n100000\n.*Page 1 of 2.*\n103500\n/s);
  expect((await relay(["answer", "1"], '"Again"')).stderr).toContain("has an answer already");
  await answer(long, call("report", { summary: "Two files.", tasks: [task("a"), task("b")] }));

  const coders = {};
  for (const name of ["b", "a"]) coders[name] = await whole((await relay(["next", "--agent", `task ${name},`])).stdout);
  expect(coders.a).toContain(`Also waiting: request ${numberOf(coders.b)} from`);
  expect((await relay(["show", numberOf(coders.a), "--short"])).stdout).toContain("tool Bash: as in request 1");
  for (const [name, request] of Object.entries(coders)) {
    const file = join(world.folder, "answer.json");
    writeFileSync(file, JSON.stringify([...doctrine(request), call("Bash", { command: `echo hi > ${name}.txt` })]));
    const { stdout } = await relay(["answer", numberOf(request), file, "--agent", `task ${name},`]);
    await answer(stdout, call("report", { summary: `Added ${name}.` }), "--wait", "0");
  }

  const killed = (await relay(["next", "--agent", "reviewer"])).stdout;
  await detritus(["down", "--force"]);
  expect((await relay(["answer", numberOf(killed)], '"Late"')).stderr).toContain("was withdrawn");
  await detritus(["up"]);
  const review = await whole((await relay(["next"])).stdout);
  expect(review).toContain("You are the reviewer");
  const verdict = call("report", { summary: "Both files are there.", findings: [] });
  expect(await answer(await answer(review, doctrine(review)), verdict)).toContain(`no work is under way.\n${id} done`);

  expect((await relay(["pr"])).stdout).toMatch(/acme\/shop#1, open.*Add two files.*\+\+\+ b\/a.txt.*\+\+\+ b\/b.txt/s);
  expect((await relay(["stop"])).code).toBe(0);
  expect((await relay(["next"])).stderr).toContain("has stopped");
});

test("the relay shows OpenCode's and Codex's own tools, and takes answers in them", async () => {
  const world = await createWorld();
  const { path } = await world.repo();
  const { relay, detritus } = await startTrial(world, path, "--runtime", "opencode", "--reviewer-runtime", "codex");
  const answer = async (request, items) => (await relay(["answer", numberOf(request)], JSON.stringify(items))).stdout;
  const { id } = (await detritus(["run", "Add a file", "--no-plan", "--detach", "--json"])).json;

  const build = await allPages(relay, (await relay(["next"])).stdout);
  expect(build).toMatch(/\(job build, .*\), on opencode\n.*----- tool bash\n.*----- tool candyland-comms_report\n/s);
  const built = await answer(build, [...doctrine(build), call("bash", { command: "echo hi > a.txt" })]);
  const review = await allPages(relay, await answer(built, call("report", { summary: "Added." })));

  expect(review).toMatch(/\(job review, .*\), on codex\n.*----- tool exec\n.*You are the reviewer/s);
  const looks = call("exec", "text(await tools.exec_command({ cmd: 'wc -c a.txt' }))");
  const looked = await allPages(relay, await answer(review, [...doctrine(review), looks]));
  expect(looked).toContain("3 a.txt");
  const verdict = call("report", { summary: "It is there.", findings: [] });
  expect(await answer(looked, verdict)).toContain(`no work is under way.\n${id} done`);
});

test("a trial takes no variable that leads to a real account, and no folder that is not a repository", async () => {
  const world = await createWorld();
  const { path } = await world.repo();

  for (const [args, complaint] of [
    [[path, "--env", "ANTHROPIC_AUTH_TOKEN=x"], "cannot be passed"],
    [[path, "--env", "OPENAI_API_KEY=x"], "cannot be passed"],
    [[path, "--runtime", "gemini"], "--runtime takes one of claude, codex, opencode"],
    [[path, "--env", "UNSET"], "is not set"],
    [[world.env.HOME], "not a git repository"],
  ]) {
    const { started } = await startTrial(world, ...args);
    expect(started).toMatchObject({ code: 2, stderr: expect.stringContaining(complaint) });
  }
});

test("the relay puts a repository on GitLab, and prints its merge requests", async () => {
  const world = await createWorld();
  const { path } = await world.repo();
  const folder = join(world.folder, "trial");
  const start = (...args: string[]) =>
    world.exec(process.execPath, [programs.relay, "start", path, "--folder", folder, ...args]);
  expect(await start("--gitlab", "shop")).toMatchObject({ code: 2, stderr: expect.stringContaining("one of app") });
  expect(await start("--env", "GITLAB_TOKEN=x")).toMatchObject({ code: 2 });

  await start("--gitlab", "app");
  onTestFinished(() => world.exec(join(folder, "relay"), ["stop"]));
  const opens = `git switch -c work && echo hi > a.txt && git add a.txt && git commit -m "Add a" && git push origin work &&
    glab api projects/acme%2Ftools%2Fapp/merge_requests -f title=Greet -f source_branch=work -f target_branch=main`;
  expect(await world.exec(join(folder, "exec"), ["sh", "-c", opens])).toMatchObject({ code: 0 });

  const { stdout } = await world.exec(join(folder, "relay"), ["pr"]);
  expect(stdout).toMatch(/acme\/tools\/app!1, opened: work into main\nGreet.*\+\+\+ b\/a.txt/s);
});
