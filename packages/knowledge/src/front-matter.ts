import { parse } from "yaml";
import { z } from "zod";

const FRONT_MATTER = /^---[ \t]*\n((?:.*\n)*?)---[ \t]*(?:\n|$)/;

/** The body comes with LF line ends, so that it is the same however git checked it out. `origin` is for errors. */
export function splitFrontMatter<Head>(
  raw: string,
  schema: z.ZodType<Head>,
  origin: string,
): { head: Head; body: string } {
  const text = raw.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const match = FRONT_MATTER.exec(text);
  if (!match) throw new Error(`${origin}: front matter is missing. Begin the file with YAML between two "---" lines.`);
  try {
    return { head: schema.parse(parse(match[1] ?? "") ?? {}), body: text.slice(match[0].length).trim() };
  } catch (cause) {
    const problem = cause instanceof z.ZodError ? z.prettifyError(cause) : String(cause);
    throw new Error(`${origin}: bad front matter. ${problem}`, { cause });
  }
}
