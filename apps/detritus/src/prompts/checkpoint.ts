import { CheckpointAction, type DecideInput } from "@candyland/contracts";
import type { Dialogue } from "./dialogue.ts";

/** What to do about a failed task, or undefined if the dialogue ends first. */
export async function askAtCheckpoint(dialogue: Dialogue): Promise<DecideInput | undefined> {
  for (;;) {
    const action = await dialogue.choose(CheckpointAction.options);
    if (action !== "edit") return action && { action };
    const goal = await dialogue.ask("New goal (empty to go back):");
    if (goal) return { action, goal };
  }
}
