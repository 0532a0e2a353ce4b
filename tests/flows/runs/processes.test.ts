import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { statSync } from "node:fs";
import { basename, isAbsolute } from "node:path";
import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { plansAndBuilds } from "./scenario.ts";

const MOST_GIT_PROCESSES = 30;

const isFile = (path: string) => statSync(path, { throwIfNoEntry: false })?.isFile();

/** The git commands that the sidecar starts during `action`. Unlike the fake forge, it names git by its whole path. */
async function gitCommandsOf(action: () => Promise<unknown>): Promise<string[]> {
  const commands: string[] = [];
  const note = ({ process: child }) =>
    child.once("spawn", () => {
      const program = child.spawnargs.findIndex((arg) => isAbsolute(arg) && basename(arg) === "git" && isFile(arg));
      if (program >= 0) commands.push(child.spawnargs.slice(program + 1).join(" "));
    });
  subscribe("child_process", note);
  await action().finally(() => unsubscribe("child_process", note));
  return commands;
}

test("a one-task run on a warm sidecar starts no more than 30 git processes, with those in the sandbox", async () => {
  const world = await createWorld({ github: true, env: { CANDYLAND_SANDBOX: "on" } });
  const repo = await world.repo();
  const run = async (text: string) => {
    world.setScenario([plansAndBuilds([{ write: { "README.md": text, "notes/new.txt": text } }])]);
    expect(await world.run()).toMatchObject({ status: "done", sandboxed: true });
  };
  await run("first\n");

  const commands = await gitCommandsOf(() => run("second\n"));

  expect(repo.remote.pulls).toHaveLength(2);
  expect(commands).toContain("add --all");
  expect(commands.length, commands.join("\n")).toBeLessThanOrEqual(MOST_GIT_PROCESSES);
});
