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

export function lastBrief(prompt: string): Brief {
  const json = briefsIn(prompt).at(-1);
  if (!json) throw new Error("The prompt holds no <brief>.");
  return JSON.parse(json);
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
