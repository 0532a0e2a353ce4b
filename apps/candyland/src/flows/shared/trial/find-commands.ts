import { namedCommands, Sources, Trial, usersSettings } from "../../../config/settings/repo-commands.ts";
import { type RepoStates, stateOf } from "../../../workspace/repo-states.ts";
import type { Repo } from "../../../workspace/workspaces.ts";
import type { Context } from "../../context.ts";
import { faultOf } from "./port.ts";
import { askForProposal } from "./proposal.ts";

/**
 * Looks for commands to replace those of `failed`, and puts them in force. What the user named is never replaced.
 * With `insists`, the checks must pass, and an agent is asked even if one found nothing before.
 */
export async function findOtherCommands(
  context: Context,
  repo: Repo,
  states: RepoStates,
  failed: Trial,
  { insists = false } = {},
): Promise<Trial> {
  const port = context.trialOf(repo);
  const named = namedCommands(context.spec.verify, usersSettings(repo.spec));
  const works = (trial: Trial) => (insists ? !faultOf(trial) : !trial.problem && trial.tests.length > 0);
  // The user can open what the sandbox denied, and other commands would only avoid it.
  if (failed.problem?.code === "sandbox-denied") return failed;

  const needsTests = named.checks.length === 0;
  const { base } = stateOf(states, repo.name);
  const wasRemembered = failed.commands.proposed.length > 0 && (needsTests || !failed.isSetUp);
  const discovered = wasRemembered
    ? await context.step("discovered", Trial, async () => port.run(states, await port.choose(base)))
    : failed;
  const isGoodEnough = needsTests ? works(discovered) : !discovered.problem;
  const isUsersToFix = !needsTests || (named.setup !== undefined && !discovered.isSetUp);

  if (!isGoodEnough && !isUsersToFix) {
    const sources = await context.step("sources", Sources.nullable(), async () => {
      const found = await port.sources(base);
      return found && (insists || !port.hasFoundNone(found)) ? found : null;
    });
    const tried = wasRemembered ? [failed, discovered] : [failed];
    const proposed = sources && (await askForProposal(context, repo, states, sources, tried));
    if (proposed) return proposed;
  }

  // A set-up may fail only because a registry is down, which is no reason to go on with worse commands.
  if (!wasRemembered || (!failed.isSetUp && !isGoodEnough)) return failed;
  await context.record("forget", () => {
    port.remember({ proposal: undefined });
    port.adopt(discovered.commands);
    context.store.addNotice(`${repo.name}: the commands that an agent once proposed no longer work, and are dropped.`);
  });
  return discovered;
}
