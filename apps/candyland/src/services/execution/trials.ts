import { inForce, namedCommands, usersSettings } from "../../config/settings/repo-commands.ts";
import type { TrialPort } from "../../flows/shared/trial/port.ts";
import { WorkStore } from "../../store/scoped/work-store.ts";
import type { WorkRow } from "../../store/tables/work.ts";
import type { ClonedRepo } from "../../workspace/clone/cloned-repo.ts";
import { digestOf } from "../../workspace/digest.ts";
import { stateOf } from "../../workspace/repo-states.ts";
import { BaseTrial } from "../../workspace/trial/base-trial.ts";
import { passingWhenBroken } from "../../workspace/trial/broken-tests.ts";
import { chooseCommands, optionalAmong } from "../../workspace/trial/choose-commands.ts";
import { recall, remember } from "../../workspace/trial/remembered.ts";
import { sourcesIn } from "../../workspace/trial/sources.ts";
import type { Needs } from "../dependencies.ts";
import type { openRepos } from "../open-repos.ts";

/** `repo.spec` is one of `spec.repos`, so commands that are adopted reach every user of either. */
export function trialPort(
  { store, redactor }: Needs<"store" | "redactor">,
  work: WorkRow,
  { spec, workspaces, env }: ReturnType<typeof openRepos>,
  repo: ClonedRepo,
): TrialPort {
  const { name, clone } = repo;
  const named = namedCommands(spec.verify, usersSettings(repo.spec));
  const trial = new BaseTrial((base) => ({
    ...new WorkStore(store, work).checkResults(name, base, undefined),
    redact: redactor.of(work).redactKnown,
  }));
  return {
    async run(states, commands, onSetUp) {
      const { base } = stateOf(states, name);
      const optional = await optionalAmong(await clone.rootAt(base), named, commands);
      return trial.run(await workspaces.forTrial(name, states), base, commands, { optional, onSetUp });
    },
    timedOut: (checks) => trial.timedOut(checks),
    passingWhenBroken: async (states, tried) =>
      passingWhenBroken(await workspaces.forTrial(name, states), stateOf(states, name).base, tried),
    choose: async (base, proposal) => chooseCommands(await clone.rootAt(base), env, named, proposal),
    sources: async (base) => sourcesIn(await clone.rootAt(base)),
    hasFoundNone: ({ digest }) => recall(clone).noneIn === digest,
    remember: (answer) => remember(clone, answer),
    adopt(commands) {
      Object.assign(repo.spec, inForce(usersSettings(repo.spec), commands));
      store.work.reviseSpec(work.id, spec);
    },
    settingsDigest() {
      const { setup, verify, copy } = repo.spec.settings;
      return digestOf(setup, verify, copy, repo.spec.proposed);
    },
  };
}
