import { z } from "zod";
import { limits } from "../limits.ts";
import { fileAndLine } from "../wording/text.ts";

/** What a person says to work that is under way. */
export const Message = z
  .string()
  .refine((text) => text.trim() !== "", "is empty; say what you want")
  .max(limits.messageCharacters, `is over the limit of ${limits.messageCharacters} characters`)
  .refine((text) => !text.includes("\0"), "holds a NUL character, so it is not text");

/** A person's comment on a file or a line of the diff. */
export const ReworkFinding = z.object({
  repo: z.string().min(1).optional().describe("Needed only if several repos have the file."),
  file: z.string().min(1).max(4096).describe("Relative to its repo."),
  line: z.int().min(0).optional(),
  issue: Message,
});
export type ReworkFinding = z.infer<typeof ReworkFinding>;

export const Told = z.object({
  text: z.string().describe("Empty for a rework that has only findings."),
  at: z.string(),
  kind: z.enum(["tell", "rework"]),
  to: z.string().describe("The id of the work that it was said to."),
  findings: z.array(ReworkFinding).optional(),
});
export type Told = z.infer<typeof Told>;

/** The text, and then a line for each finding. Work in several repos needs `namesRepos`, since each may have the file. */
export function toldText(
  { text, findings = [] }: Pick<Told, "text" | "findings">,
  { namesRepos = false } = {},
): string {
  const lines = findings.map((finding) => {
    const line = `${fileAndLine(finding)}: ${finding.issue}`;
    return namesRepos && finding.repo ? `In ${finding.repo}, ${line}` : line;
  });
  return [text, ...lines].filter(Boolean).join("\n");
}
