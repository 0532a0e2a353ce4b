import { runtimesInUse } from "../config/settings/runtime-choice.ts";
import type { Settings } from "../config/settings/settings.ts";
import type { ToolSources } from "../config/settings/user-tools.ts";
import { Blocked } from "../errors.ts";
import { listOf } from "../text/strings.ts";
import type { AgentRuntime, Runtimes } from "./runtime.ts";

const MOST_NAMES = 20;

export function runtimeNamed(runtimes: Runtimes, name: string, settings: Settings): AgentRuntime {
  const known = runtimes(settings);
  const found = known.find((runtime) => runtime.name === name);
  if (found) return found;
  const names = listOf(
    known.map(({ name }) => name),
    MOST_NAMES,
  );
  const remedy = `Choose one of ${names}, or add it to config.json: "runtimes": {"${name}": {"acp": ["program", "argument"]}}.`;
  throw new Blocked("unknown-runtime", `There is no runtime named ${name}. ${remedy}`);
}

/**
 * Where an agent on `own` finds the user's servers and skills: first where its own runtime keeps them, and then where
 * the work's others do, so that a name needs to be defined only once.
 */
export function toolSourcesFor(runtimes: Runtimes, own: AgentRuntime, settings: Settings): ToolSources {
  const others = runtimesInUse(settings)
    .filter(({ runtime }) => runtime !== own.name)
    .map(({ runtime }) => runtimeNamed(runtimes, runtime, settings).toolSources);
  const all = [own.toolSources, ...others];
  return {
    repoServersFile: own.toolSources.repoServersFile,
    servers: (...place) => new Map(all.toReversed().flatMap((sources) => [...sources.servers(...place)])),
    skillFolders: (...place) => [...new Set(all.flatMap((sources) => sources.skillFolders(...place)))],
  };
}
