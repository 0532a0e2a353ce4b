import { z } from "zod";

/** How a repo's commits are written. A length is absent where nothing limits it. */
export const CommitStyle = z.object({
  conventionalCommits: z.boolean(),
  /** The types that the repo's configuration allows, where it lists them. */
  types: z.array(z.string()).optional(),
  subjectLength: z.number().optional(),
  bodyLineLength: z.number().optional(),
  signOff: z.boolean(),
});
export type CommitStyle = z.infer<typeof CommitStyle>;

/** What a repo's history and configuration say about contributing to it. Paths are relative to its root. */
export const Conventions = CommitStyle.extend({
  /** Examples of whatever else its subjects have in common, newest first. */
  recentSubjects: z.array(z.string()),
  prTemplate: z.string().optional(),
  contributing: z.string().optional(),
  /** Its instructions for agents. A runtime loads only some of these files by itself. */
  agentGuides: z.array(z.string()).optional(),
});
export type Conventions = z.infer<typeof Conventions>;
