import { z } from "zod";
import type { Kind } from "../records/work/preview.ts";

/** The dashboard's page for a piece of work, or for all of it. */
export const pagePath = (work?: { kind: Kind; id: string }): string => (work ? `/${work.kind}s/${work.id}` : "/work");

/** A sign-in link holds its code in this parameter, and its page holds the new session in this `<meta>`. */
export const SIGN_IN_PARAMETER = "sign-in";
export const SESSION_META = "session";

/** A browser cannot set a WebSocket's headers, so it offers this subprotocol, and its session as a second one. */
export const LIVE_PROTOCOL = "candyland";

export const SignInInput = z.object({
  path: z
    .string()
    .max(2000)
    .regex(/^\/(work|workers|(runs|quests|campaigns)\/[\w-]+)?(\?[^#]*)?$/, "is not a page of the dashboard")
    .default(pagePath())
    .describe("The dashboard's page that the link leads to."),
});

const lineNumber = z.coerce.number().int().min(1);

export const SourceQuery = z
  .object({
    repo: z.string(),
    commit: z.string().describe("The full hash of a commit that this work has on record."),
    file: z.string().regex(/^[^\0]{1,4096}$/, "is not a path"),
    line: lineNumber,
    endLine: lineNumber.optional(),
    context: z.coerce.number().int().min(0).max(200).default(8).describe("How many lines to add on each side."),
  })
  .refine(({ line, endLine = line }) => endLine >= line, { path: ["endLine"], error: "is before line" });
export type SourceQuery = z.infer<typeof SourceQuery>;

export const Source = z.object({
  repo: z.string(),
  commit: z.string(),
  file: z.string(),
  lines: z.array(z.object({ number: z.number(), text: z.string(), cited: z.boolean() })),
});
export type Source = z.infer<typeof Source>;
