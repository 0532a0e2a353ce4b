import type { Env } from "@candyland/process";
import type { Commands, NamedCommands, Proposal } from "../../config/settings/repo-commands.ts";
import type { Root } from "../clone/root.ts";
import { discoverChecks, discoverSetup, optionalChecks } from "../discovery/discover.ts";

/**
 * A repo's set-up and checks. Each is what the user named, or else what an agent proposed, or else discovered. With
 * `env`, discovery leaves out the subprojects whose program it lacks.
 */
export async function chooseCommands(
  root: Root,
  env: Env | undefined,
  named: NamedCommands,
  proposal?: Proposal,
): Promise<Commands> {
  const proposedSetup = named.setup ? undefined : proposal?.setup;
  const namedChecks = named.checks.length > 0 ? named.checks : undefined;
  const proposedChecks = namedChecks ? undefined : proposal?.checks;
  const proposed: Commands["proposed"] = [];
  if (proposedSetup) proposed.push("setup");
  if (proposedChecks) proposed.push("checks");
  return {
    setup: named.setup ?? proposedSetup ?? (await discoverSetup(root, env)),
    checks: namedChecks ?? proposedChecks ?? (await discoverChecks(root, env)),
    proposed,
  };
}

/** The checks that are left out if they cannot pass on the base. Only a discovered check can be one. */
export async function optionalAmong(root: Root, named: NamedCommands, { proposed }: Commands): Promise<string[]> {
  return named.checks.length > 0 || proposed.includes("checks") ? [] : optionalChecks(root);
}
