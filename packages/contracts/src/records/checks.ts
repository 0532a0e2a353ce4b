import { z } from "zod";

export const CheckResult = z.object({
  repo: z.string(),
  command: z.string(),
  commit: z.string(),
  status: z
    .enum(["green", "flaky", "red", "red-on-base"])
    .describe("`flaky` failed once and then passed. `red-on-base` fails without this work too."),
  output: z.string(),
  baseOutput: z.string().optional(),
});
export type CheckResult = z.infer<typeof CheckResult>;

export const CheckRecord = CheckResult.extend({
  id: z.number(),
  taskId: z.string().nullable(),
  onBase: z.boolean().describe("Whether it was run on the base, to compare a failure with."),
});
export type CheckRecord = z.infer<typeof CheckRecord>;
