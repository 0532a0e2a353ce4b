import { z } from "zod";
import { Role } from "../agents/brief.ts";

export const RuntimeName = z.string().regex(/^[a-z][a-z\d_-]{0,39}$/i, "must be a runtime's name, such as codex");

/** Whether `detritus attach` can open a conversation of this runtime. */
export const canAttachTo = (runtime: string): boolean => runtime === "claude" || runtime === "codex";

export const ModelName = z.string().regex(/^[^\s-]\S{0,299}$/, "must be a model's name or alias");

/** Which programs and models agents run on. What it leaves out stays as the settings have it. */
export const RuntimeChoice = z.object({
  runtime: RuntimeName.optional().describe(
    "`claude`, `codex`, `opencode` or a name from `runtimes`, for each role that has none of its own.",
  ),
  model: ModelName.optional().describe("The model of that runtime."),
  roles: z
    .partialRecord(Role, z.strictObject({ runtime: RuntimeName.optional(), model: ModelName.optional() }))
    .optional()
    .describe("The `runtime` or the `model` of single roles."),
});
export type RuntimeChoice = z.infer<typeof RuntimeChoice>;
