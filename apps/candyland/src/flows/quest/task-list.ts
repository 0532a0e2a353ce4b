import { type Charter, counted, type DiscoverReport } from "@candyland/contracts";
import type { QuestContext } from "../context.ts";
import { saveTriage } from "./triage.ts";

/* With `--tasks`, the user has already found and chosen the work, so no agent does that again. */

/** There is no search to direct. What the user gave takes the place of these terms, as it does a lead's. */
export const charterOfList = ({ spec }: QuestContext): Charter => ({
  objective: spec.instruction,
  scope: "The tasks of the user's list.",
  strategy: "Build each task of the list.",
  safety: "Change nothing that the task does not need.",
  verify: [],
  stopWhen: "Every task of the list has been taken up.",
});

export function reportOfList(tasks: { title: string; text: string }[]): DiscoverReport {
  const findings = tasks.map(({ title, text }, n) => ({
    key: `task-${n + 1}`,
    title,
    evidence: text,
    classification: "task",
    files: [],
  }));
  return { summary: `The list has ${counted(tasks.length, "open task")}.`, findings };
}

/** At L1 the user has asked for an opinion on the tasks and not for the work, so they are left to the quest lead's triage. */
export async function acceptList(quest: QuestContext): Promise<void> {
  if (quest.work.autonomyLevel === "L1") return;
  await quest.record("accept", () =>
    saveTriage(
      quest,
      quest.store.findings(["new"]).map(({ key }) => ({ key, decision: "accept", reason: "It is on your list." })),
    ),
  );
}
