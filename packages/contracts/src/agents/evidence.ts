import { z } from "zod";
import { limits } from "../limits.ts";
import { RepoName, ShellCommand, Text } from "../validation.ts";

export const TestFiles = z
  .array(Text)
  .max(limits.filesPerProof)
  .describe("The change's test files that the command needs, relative to the repo");

const quoted = { file: Text, quote: Text, repo: RepoName };

const DiffEvidence = z
  .object({ kind: z.literal("diff"), ...quoted })
  .describe("Quotes only added lines or only removed ones, without the + or -");
const FileEvidence = z.object({ kind: z.literal("file"), ...quoted }).describe("Quotes the file as it is now");
const CheckEvidence = z
  .object({ kind: z.literal("check"), command: Text, repo: RepoName })
  .describe("The exact command of a check that passed");
const ProofEvidence = z
  .object({ kind: z.literal("proof"), command: ShellCommand, files: TestFiles.optional(), repo: RepoName })
  .describe("The command of one of the brief's proofs, or a new one, which Candyland then runs");
const NoteEvidence = z.object({ kind: z.literal("note"), text: Text }).describe("Explains, and proves nothing");

/** What an agent cites for a verdict. A new kind is added here and in `Citation`, and shown by `renderCitation`. */
export const Evidence = z.discriminatedUnion("kind", [
  DiffEvidence,
  FileEvidence,
  CheckEvidence,
  ProofEvidence,
  NoteEvidence,
]);
export type Evidence = z.infer<typeof Evidence>;

const located = { repo: z.string(), commit: z.string() };
/** For a removed line, `commit` is the base. */
const atLines = { ...located, line: z.number(), endLine: z.number() };

/** Evidence after Candyland has found it where it is said to be. That it exists is verified; what it shows is judged. */
export const Citation = z.discriminatedUnion("kind", [
  DiffEvidence.extend({
    ...atLines,
    removed: z.literal(true).optional().describe("The change removes these lines."),
  }),
  FileEvidence.extend(atLines),
  CheckEvidence.extend(located),
  ProofEvidence.extend(located),
  NoteEvidence,
]);
export type Citation = z.infer<typeof Citation>;
