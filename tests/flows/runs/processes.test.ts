import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { mkdirSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { findProgram } from "@candyland/process";
import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { plansAndBuilds } from "./scenario.ts";

const MOST_GIT_PROCESSES = 30;

/** Gives the sidecar a path to git that the fake forge, which runs in this process too, does not use. */
function linkGit({ folder, env }): string {
  const bin = join(folder, "counted");
  mkdirSync(bin);
  symlinkSync(findProgram("git", env), join(bin, "git"));
  env.PATH = bin + delimiter + env.PATH;
  return join(bin, "git");
}

/** The arguments of each start of `program` during `action`, whether directly or through the sandbox. */
async function commandsOf(program: string, action: () => Promise<unknown>): Promise<string[]> {
  const commands: string[] = [];
  const note = ({ process: child }) =>
    child.once("spawn", () => {
      const at = child.spawnargs.lastIndexOf(program);
      if (at >= 0) commands.push(child.spawnargs.slice(at + 1).join(" "));
    });
  subscribe("child_process", note);
  await action().finally(() => unsubscribe("child_process", note));
  return commands;
}

test("a one-task run on a warm sidecar starts no more than 30 git processes, with those in the sandbox", async () => {
  const world = await createWorld({ github: true, env: { CANDYLAND_SANDBOX: "on" } });
  const repo = await world.repo();
  const git = linkGit(world);
  const run = async (text: string) => {
    world.setScenario([plansAndBuilds([{ write: { "README.md": text, "notes/new.txt": text } }])]);
    expect(await world.run()).toMatchObject({ status: "done", sandboxed: true });
  };
  await run("first\n");

  const commands = await commandsOf(git, () => run("second\n"));

  expect(repo.remote.pulls).toHaveLength(2);
  // One from the launch, one from the sandbox and one from the delivery.
  const names = commands.map((command) => command.split(" ")[0]);
  expect(names).toEqual(expect.arrayContaining(["ls-remote", "add", "push"]));
  expect(commands.length, commands.join("\n")).toBeLessThanOrEqual(MOST_GIT_PROCESSES);
});
