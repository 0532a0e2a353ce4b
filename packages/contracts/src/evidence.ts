import { z } from "zod";
import { Text } from "./reports.ts";

const inRepo = { repo: z.string().optional().describe("A name from the brief's repos, when there are several") };
const quoted = { file: Text, quote: Text, ...inRepo };

const Diff = z
  .object({ kind: z.literal("diff"), ...quoted })
  .describe("The quote is in that file's added or removed lines");
const File = z.object({ kind: z.literal("file"), ...quoted }).describe("The quote is in that file as it is now");
const Check = z
  .object({ kind: z.literal("check"), command: Text, ...inRepo })
  .describe("One of the brief's checks, which passed");
const Note = z.object({ kind: z.literal("note"), text: Text }).describe("Explains, and proves nothing");

export const Evidence = z.discriminatedUnion("kind", [Diff, File, Check, Note]);
export type Evidence = z.infer<typeof Evidence>;

const located = { repo: z.string(), commit: z.string() };
/** For a removed line, `commit` is the base. */
const atLines = { ...located, line: z.number(), endLine: z.number() };

/** Evidence after Candyland has found it where it is said to be. That it exists is verified; what it shows is judged. */
export const Citation = z.discriminatedUnion("kind", [
  Diff.extend(atLines),
  File.extend(atLines),
  Check.extend(located),
  Note,
]);
export type Citation = z.infer<typeof Citation>;
