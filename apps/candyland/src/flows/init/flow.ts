import { Trial } from "../../config/settings/repo-commands.ts";
import type { Ending } from "../../engine/execution.ts";
import { stateOf } from "../../workspace/repo-states.ts";
import type { RunContext } from "../context.ts";
import { failed } from "../shared/endings.ts";
import { prepareRepos } from "../shared/prepare.ts";
import { findOtherCommands } from "../shared/trial/find-commands.ts";
import { faultOf } from "../shared/trial/port.ts";
import { logTrial } from "../shared/trial/try-base.ts";

/** Finds set-up and checks that run tests and pass on the base of one repo. They are then those of the run's record. */
export async function initFlow(run: RunContext): Promise<Ending> {
  const [repo] = run.repos;
  if (!repo) throw new Error(`${run.id} has no repo`);
  const states = await prepareRepos(run);
  const { checks } = stateOf(states, repo.name);
  const { setup, proposed } = repo.spec;

  const first = await run.step("trial", Trial, () => run.trialOf(repo).run(states, { setup, checks, proposed }));
  const trial = faultOf(first) ? await findOtherCommands(run, repo, states, first, { insists: true }) : first;
  await run.record("save", () => {
    run.store.updateRepo(repo.name, { checks: trial.commands.checks });
    logTrial(run, repo, trial);
  });

  const fault = faultOf(trial);
  if (fault)
    return failed("no-commands", `No commands were found that run tests and pass on the base.\n${fault}`).ending;
  return { status: "done", reason: null, summary: "Set-up and the checks pass on the base, and run tests." };
}
