import { fileURLToPath } from "node:url";
import { clientPrograms } from "@candyland/replay";

const inRepo = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** The migrations, the doctrine and the dashboard, as the build lays them out. */
export const assets = inRepo("dist");

/** Where `npm test` puts the tools that it takes from conda-forge. */
export const localTools = inRepo(".tools/bin");

export const programs = {
  detritus: inRepo("dist/detritus.js"),
  candyland: inRepo("dist/candyland.js"),
  relay: inRepo("dist/relay.js"),
  sandboxSsh: inRepo("dist/sandbox-ssh.js"),
  scriptedAgent: inRepo("dist/scripted-agent.js"),
  pnpm: inRepo("tests/node_modules/.bin/pnpm"),
  ...clientPrograms(inRepo("")),
};
