import { copyFileSync, mkdirSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { findProgram } from "@candyland/process";
import { writeFiles } from "@candyland/replay";
import { expect, test } from "vitest";
import { cloneOf, noise, stoppedRun } from "../../flows/gc/scenario.ts";
import { createWorld } from "../../support/world.ts";

const greets = { job: "build", steps: [{ write: { "hello.txt": "hi\n" } }] };

test.for([
  ["claude", ".claude/projects", /\.jsonl$/],
  ["codex", ".codex/sessions", /\.jsonl$/],
  ["opencode", ".local/share/opencode/candyland", /\.db$/],
])(
  "the conversations that the real %s stored go with the transcripts, and no others do",
  async ([agent, folder, name]) => {
    const world = await createWorld({ agent, scenario: [greets] });
    await world.repo();
    const root = join(world.env.HOME, folder);
    const conversations = () =>
      readdirSync(root, { recursive: true })
        .filter((path) => name.test(path))
        .sort();
    const old = await world.run({ noPlan: true });
    const ofOld = conversations();
    // The next run has the same worktrees, and so the same folders of conversations.
    await world.run({ noPlan: true, prompt: "Greet again" });
    const usersOwn = join(agent === "opencode" ? "mine" : dirname(ofOld[0]), `mine.${ofOld[0].split(".").at(-1)}`);
    mkdirSync(dirname(join(root, usersOwn)), { recursive: true });
    copyFileSync(join(root, ofOld[0]), join(root, usersOwn));
    const all = conversations();

    expect((await world.detritus(["gc", "--json"])).json.holds.conversations).toBeGreaterThan(0);
    expect(conversations()).toEqual(all);
    const { stdout } = await world.detritus(["gc", "--transcripts", old.endedAt]);

    expect(stdout).toContain(`Dropped the transcripts of ${old.id}`);
    expect([ofOld.length, all.length]).toEqual([2, 5]);
    expect(conversations()).toEqual(all.filter((path) => !ofOld.includes(path)));
    expect((await world.detritus(["attach", old.id])).stderr).toContain("gc dropped its transcripts");
  },
);

test("a fork that the user has made of a codex conversation still goes on after gc", async () => {
  const world = await createWorld({
    agent: "codex",
    scenario: [{ ...greets, steps: [{ bash: "echo $((6 * 7000)) | tee hello.txt" }] }],
  });
  await world.repo();
  const { id } = await world.run({ noPlan: true });
  const [coder] = (await world.sidecar.get(`/api/work/${id}/agents`)).items;
  const { program, args } = (await world.detritus(["attach", id, "--agent", coder.id, "--json"])).json;
  world.setScenario([{ job: "chat", report: false }]);
  const chat = (...how) =>
    world.exec(program, ["exec", "--skip-git-repo-check", ...how, '<brief>\n{"job":"chat"}\n</brief>\n']);
  await chat("fork", args[1]);
  const { sessionId } = world.model.requests.at(-1);

  expect((await world.detritus(["gc", "--transcripts", "0s", "--json"])).json.holds.conversations).toBe(0);
  world.model.requests.length = 0;

  expect(await chat("resume", sessionId)).toMatchObject({ code: 0 });
  expect(JSON.stringify(world.model.requests.at(-1).body)).toContain("42000");
});

test.for(["update-ref", "repack", "prune"])(
  "a gc that is killed at git %s is finished by the next",
  async (command) => {
    const drafts = { job: "build", steps: [{ write: { "draft.txt": noise(1000) } }, { waitFor: "never" }] };
    const world = await createWorld({ scenario: [drafts] });
    await world.repo();
    const { id, tasks } = await stoppedRun(world);
    const clone = cloneOf(world);
    const saved = await clone.git("rev-parse", tasks[0].savedRef);

    const bin = join(world.folder, "killing-git");
    const kill = `kill -9 "$(sed 's/.*"pid":\\([0-9]*\\).*/\\1/' ${world.env.CANDYLAND_HOME}/endpoint.json)"`;
    writeFiles(bin, {
      git: `#!/bin/sh\n[ "$1" = ${command} ] && ${kill}\nexec ${findProgram("git", world.env)} "$@"\n`,
    });
    await world.sidecar.restart({ env: { PATH: `${bin}:${world.env.PATH}` } });
    expect((await world.detritus(["gc", "--saved-refs", "0s"])).stderr).toContain("cannot reach the sidecar");

    await world.sidecar.start();
    expect((await world.detritus(["retry", id])).stderr).toContain("gc dropped its saved refs");
    expect((await world.detritus(["gc", "--saved-refs", "0s", "--json"])).json.kept).toEqual([]);
    expect(await clone.has(saved)).toBe(false);
    await clone.git("fsck", "--full");
    world.setScenario([greets]);
    expect(await world.run({ noPlan: true })).toMatchObject({ status: "done" });
  },
);

test("gc reports as text and as JSON", async () => {
  const world = await createWorld();
  expect(await world.detritus(["gc", "--dry-run"])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Nothing to reclaim\.\n\nThe home holds [\d.]+ .B:\n +[\d.]+ .B {2}records\n/),
  });
  expect((await world.detritus(["gc", "--json"])).json).toMatchObject({ reclaimed: [], kept: [], dropped: {} });
  expect(await world.detritus(["gc", "--transcripts", "30"])).toMatchObject({
    stderr: expect.stringContaining("--transcripts 30 is not a time"),
  });
});
