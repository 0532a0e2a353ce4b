import { writeFiles } from "@candyland/replay";
import { createWorld } from "../../support/world.ts";

/** A world as a user's machine is by default: nothing is opened in the sandbox. Its agents are the real `claude`. */
export async function createMachine({ env = {}, ...options } = {}) {
  const world = await createWorld({ agent: "claude", ...options, env: { CANDYLAND_SANDBOX_WRITE: "", ...env } });
  writeFiles(world.env.HOME, { ".bashrc": "", ".ssh/id_ed25519": "SECRET ssh\n" });
  return world;
}

export const settingsOf = (settings) => ({ ".candyland.json": JSON.stringify({ verify: "true", ...settings }) });

export const shell = (...commands: string[]) => commands.map((bash) => ({ bash }));

/** The results of an agent's shell commands, by command. */
export const resultsOf = ({ tools }) =>
  Object.fromEntries(
    tools.filter(({ name }) => name === "Bash").map(({ input, ...result }) => [input.command, result]),
  );
