import type { Brief } from "@candyland/contracts";
import { type JobName, jobs } from "./jobs.ts";

const LONG_INSTRUCTION = 4000;

/** The same for every agent of a job, so that the model's prompt cache can serve it. */
export function standingOrders(job: JobName, role: string): string {
  const { charge, doctrine } = jobs[job];
  return [
    `You are the ${role.replace("-", " ")} of an unattended team that Candyland runs. No person reads or answers you.`,
    charge,
    `First fetch each of these documents whole with kb_get, all in one turn, and follow them: ${doctrine.join(", ")}.`,
    "Only what you pass to the report tool counts. Once it accepts your report, end your turn.",
  ].join("\n");
}

export function promptFor(brief: Brief, isContinued: boolean): string {
  const opening = isContinued
    ? "Go on from where you were. Your edits are kept. This is your brief as it stands now; read its feedback."
    : "This is your brief. Its intent is the user's own words.";
  const isRepeated = brief.instruction === brief.intent && brief.intent.length > LONG_INSTRUCTION;
  const shown = isRepeated ? { ...brief, instruction: "The same text as intent." } : brief;
  // No text inside can close the tag, or start a line and pass for a command.
  const json = JSON.stringify(shown).replace(/<(?=\/?brief)/gi, "\\u003c");
  return `${opening}\n<brief>\n${json}\n</brief>\n`;
}
