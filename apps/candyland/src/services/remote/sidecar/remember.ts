import { BadRequest, type PutInput } from "@candyland/knowledge";
import type { Commands } from "../../../config/settings/repo-commands.ts";
import type { Changes } from "../../../store/copies/changes.ts";
import type { ClonedRepo } from "../../../workspace/clone/cloned-repo.ts";
import { remember } from "../../../workspace/trial/remembered.ts";
import type { RemoteRun } from "./remote-run.ts";

/* What a run on a worker has found out for later work. The worker keeps none of it. */

/** Saves the lessons of the run's agents. As any others, they count once the run has passed. */
export async function rememberLessons({ id, deps, log }: RemoteRun, lessons: PutInput[]): Promise<void> {
  const { redactJson } = deps.redactor.of(deps.store.work.get(id));
  for (const lesson of lessons) {
    await deps.knowledge.lessons.put({ ...redactJson(lesson), run: id }).catch((err) => {
      // Another run may have had a lesson of that id verified meanwhile.
      if (!(err instanceof BadRequest)) throw err;
      log.warn({ err, id }, "could not save a lesson");
    });
  }
}

/** Has later launches use the commands that an agent proposed, or no longer use those that the run has dropped. */
export function rememberCommands(repos: ClonedRepo[], { run }: Changes): void {
  for (const { name, spec, clone } of repos) {
    const commands = run?.commands.find(({ repo }) => repo === name);
    if (commands && commands.proposed.length + spec.proposed.length > 0)
      remember(clone, { proposal: proposalIn(commands) });
  }
}

const proposalIn = ({ setup, checks, proposed }: Commands) =>
  proposed.length > 0 ? { setup: proposed.includes("setup") ? setup : undefined, checks } : undefined;
