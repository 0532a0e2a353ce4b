import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { z } from "zod";

export interface Doc {
  name: string;
  description: string;
  /** Phrases that someone might search for when they need this document. */
  triggers: string[];
  related: string[];
  /** What a command takes after its name, as an editor shows it. */
  argumentHint?: string;
  /** The text after the front matter, with LF line ends. */
  body: string;
  /** SHA-256 of the body, in hex. */
  hash: string;
}

const FrontMatter = z.object({
  description: z.string().trim().min(1),
  triggers: z.array(z.string()).default([]),
  related: z.array(z.string()).default([]),
  argumentHint: z.string().trim().min(1).optional(),
});

const FRONT_MATTER = /^---[ \t]*\n((?:.*\n)*?)---[ \t]*(?:\n|$)/;

export function readDocument(name: string, file: string): Doc {
  // Normalised first, so that a document has one hash however git checked it out.
  const text = readFileSync(file, "utf8")
    .replace(/^\uFEFF/, "")
    .replace(/\r\n?/g, "\n");
  const match = FRONT_MATTER.exec(text);
  if (!match) throw new Error(`${file}: front matter is missing. Put a description between two "---" lines.`);
  const body = text.slice(match[0].length).trim();
  const hash = createHash("sha256").update(body).digest("hex");
  return { name, ...parseFrontMatter(match[1] ?? "", file), body, hash };
}

function parseFrontMatter(yaml: string, file: string): z.infer<typeof FrontMatter> {
  try {
    return FrontMatter.parse(parse(yaml) ?? {});
  } catch (cause) {
    const problem = cause instanceof z.ZodError ? z.prettifyError(cause) : String(cause);
    throw new Error(`${file}: bad front matter. ${problem}`, { cause });
  }
}
