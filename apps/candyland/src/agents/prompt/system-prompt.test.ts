import { fileURLToPath } from "node:url";
import { openLibrary } from "@candyland/knowledge";
import { expect, test } from "vitest";
import { doctrineOf, jobs, nameOf, toolsOf } from "../jobs.ts";
import { withFieldNotes } from "./field-notes.ts";
import { systemPrompt } from "./system-prompt.ts";

const library = openLibrary([fileURLToPath(new URL("../../../../../packages/knowledge/doctrine", import.meta.url))]);
const TOOL = /\b(?:kb|code|skill|comms|graph|brief)_[a-z]+|(?<=`)(?:check|escalate)(?=`)|\bcheck(?= tool)/g;
const everyField = new Proxy({}, { get: () => ["something"] });

test.each(Object.keys(jobs))("nothing that an agent of %s is told names a tool that it lacks", (job) => {
  const told = [
    systemPrompt(job, true),
    systemPrompt(job, false),
    ...doctrineOf(job, everyField).map((name) => library.get(name).body),
    ...Object.values(withFieldNotes(job, everyField).aboutFields),
  ];
  // A lead's report has an action of that name.
  const known = [...toolsOf(job), ...(nameOf(job) === "decide" ? ["escalate"] : [])];

  expect(told.flatMap((text) => text.match(TOOL) ?? []).filter((name) => !known.includes(name))).toEqual([]);
});
