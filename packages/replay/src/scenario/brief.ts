import type { Json, JsonObject } from "./scenario.ts";

export type Brief = JsonObject & {
  agentId: string;
  job: string;
  attempt: number;
  doctrine?: string[];
  feedback?: string[];
  told?: JsonObject[];
  task?: { id: string } | null;
};

const BRIEF = /^<brief>\n(.*?)\n<\/brief>$/gms;

/** Every brief in a text, oldest first. */
export function briefsIn(text: string): string[] {
  return [...text.matchAll(BRIEF)].map(([, json = ""]) => json);
}

/** The brief as it stands after a prompt, which holds either a whole one or, with no `job`, the changes to `earlier`. */
export function briefAfter(earlier: Brief | undefined, prompt: string): Brief {
  const json = briefsIn(prompt).at(-1);
  if (!json) throw new Error("The prompt holds no <brief>.");
  const { moreFeedback, ...fields } = JSON.parse(json);
  if ("job" in fields) return withRepeats(fields);
  if (!earlier) throw new Error("The prompt changes a brief that this conversation never had.");
  const brief = { ...earlier, ...fields };
  for (const field of Object.keys(fields)) if (fields[field] === null) delete brief[field];
  return withRepeats(moreFeedback ? { ...brief, feedback: [...brief.feedback, ...moreFeedback] } : brief);
}

/** Puts back each instruction that was sent only as a reference to the same text. */
function withRepeats(brief: Brief): Brief {
  for (const holder of [brief, brief.task] as (JsonObject | undefined)[]) {
    if (holder?.instruction === "The same text as intent.") holder.instruction = brief.intent ?? null;
    if (holder?.instruction === "The same text as the brief's instruction.")
      holder.instruction = brief.instruction ?? null;
  }
  return brief;
}

/** Equal for an interrupted conversation, different once it has a new attempt, more feedback or new words from the user. */
export function assignmentOf(brief: Brief): string {
  return [brief.job, brief.attempt, brief.feedback?.length ?? 0, ...(brief.told ? [brief.told.length] : [])].join(":");
}

export function valueAt(root: Json, path: string): Json | undefined {
  let value: Json | undefined = root;
  for (const key of path.split(".")) {
    if (value === null || typeof value !== "object") return undefined;
    value = (value as JsonObject)[key];
  }
  return value;
}
