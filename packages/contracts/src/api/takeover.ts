import { z } from "zod";
import { Agent } from "../records/agent.ts";
import { RunInput, TellInput } from "./inputs.ts";

export const RetryInput = RunInput.pick({
  tokenCap: true,
  costCap: true,
  runtime: true,
  model: true,
  roles: true,
  remote: true,
  startAt: true,
  until: true,
  timeZone: true,
  surface: true,
}).extend({
  text: TellInput.shape.text.optional().describe("What to do differently, or besides. The new work is told it."),
  env: RunInput.shape.env.describe("The environment of the new work. The default is that of the earlier work."),
});
export type RetryInput = z.infer<typeof RetryInput>;

export const AttachInput = z.object({
  agentId: z
    .string()
    .min(1)
    .optional()
    .describe(
      "An agent of the work or of a descendant. The default is the newest that is running, or else the newest.",
    ),
});
export type AttachInput = z.infer<typeof AttachInput>;

/** How to open a copy of an agent's conversation in the agent's own client. */
export const Attach = z.object({
  workId: z.string().describe("The work that the agent belongs to."),
  agent: Agent,
  program: z.string(),
  args: z.array(z.string()),
  cwd: z.string(),
  env: z.record(z.string(), z.string()).describe("The variables to add to the user's own."),
  command: z.string().describe("All of that as one line for a POSIX shell."),
});
export type Attach = z.infer<typeof Attach>;
