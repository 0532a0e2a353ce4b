import type { CommandsReport } from "@candyland/contracts";
import { type Proposal, type Sources, Trial, usersSettings } from "../../../config/settings/repo-commands.ts";
import { headline } from "../../../text/strings.ts";
import { type RepoStates, stateOf } from "../../../workspace/repo-states.ts";
import type { Repo } from "../../../workspace/workspaces.ts";
import type { Context } from "../../context.ts";
import { whyNoReport } from "../endings.ts";
import { runReadOnlyJob, startingIn } from "../jobs/job.ts";
import { faultOf } from "./port.ts";

/** Each proposal may cost a whole set-up and test suite. */
const MOST_PROPOSALS = 5;

const PROPOSE_AGAIN = "Report other commands, or no checks if none can pass here.";

/** Has an agent propose commands. If it finds some that are accepted, puts them in force and returns their trial. */
export async function askForProposal(
  context: Context,
  repo: Repo,
  states: RepoStates,
  { digest, ...files }: Sources,
  tried: Trial[],
): Promise<Trial | null> {
  const port = context.trialOf(repo);
  const { base } = stateOf(states, repo.name);
  const { setup: namedSetup } = usersSettings(repo.spec);
  const proposalOf = ({ setup, checks }: CommandsReport) => ({ setup: namedSetup ? undefined : setup, checks });

  let proposals = 0;
  let accepted: Trial | undefined;
  const outcome = await runReadOnlyJob(context.scope("agent"), {
    job: "find-commands",
    purpose: "new-work",
    contents: { states: atBases(states) },
    extras: {
      instruction: `Find the commands that set up and test the repo ${repo.name}.`,
      repo: repo.name,
      ...files,
      namedSetup,
      tried: tried.map((trial) => ({ ...trial.commands, proposed: undefined, fault: faultOf(trial) })),
      timeoutSeconds: context.settings.checkTimeoutMs / 1000,
    },
    extendBrief: async (workspace) => startingIn(workspace, repo.name),
    async validate(report) {
      if (report.checks.length === 0) return [];
      if (++proposals > MOST_PROPOSALS) return ["No more proposals can be tried. Report no checks, and say why."];
      const judged = await judge(context, repo, states, proposalOf(report));
      if (typeof judged === "string") return [`${judged}\n${PROPOSE_AGAIN}`];
      accepted = judged;
      return [];
    },
  });

  if (outcome.kind !== "reported" || outcome.report.checks.length === 0) {
    const hasAnswered = outcome.kind === "reported";
    const why = hasAnswered ? `It says: ${headline(outcome.report.summary, 500)}` : whyNoReport(outcome);
    await context.record("none", () => {
      if (hasAnswered) port.remember({ noneIn: digest });
      context.store.addNotice(`${repo.name}: an agent found no commands that run tests and pass on the base. ${why}`);
    });
    return null;
  }

  const proposal = proposalOf(outcome.report);
  // After a restart, the trial that accepted the report is no longer in memory.
  const readTrial = async () => accepted ?? port.run(states, await port.choose(base, proposal));
  return context.step("accepted", Trial, readTrial, ({ commands }) => {
    port.remember({ proposal, noneIn: undefined });
    port.adopt(commands);
    const account = headline(outcome.report.summary, 500);
    context.store.addNotice(`${repo.name}: an agent proposed commands that pass on the base. It says: ${account}`);
  });
}

/** Each repo at its base, and with no checks for the agent's `check` tool to run again. */
const atBases = (states: RepoStates): RepoStates =>
  Object.fromEntries(Object.entries(states).map(([name, { base }]) => [name, { base, head: base, checks: [] }]));

/** Returns the trial of a proposal that is accepted, or else what is wrong with it. */
async function judge(context: Context, repo: Repo, states: RepoStates, proposal: Proposal): Promise<Trial | string> {
  const port = context.trialOf(repo);
  const [endless] = await port.timedOut(proposal.checks);
  if (endless) return `\`${endless.command}\` has already timed out on the base.`;

  const trial = await port.run(states, await port.choose(stateOf(states, repo.name).base, proposal));
  const fault = faultOf(trial);
  if (fault) return fault;
  const [passing] = await port.passingWhenBroken(states, trial);
  if (passing === undefined) return trial;
  return (
    `\`${passing}\` still passes when the test files are broken, so it does not run them or hides their result. ` +
    "Remove any `|| true` or pipe, compile in the checks and not in set-up, or leave that command out. In a compiled " +
    "language other than C or C++, name the test runner itself, such as `go test`, and not a script that calls it."
  );
}
