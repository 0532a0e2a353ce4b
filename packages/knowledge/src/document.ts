import { createHash } from "node:crypto";
import { z } from "zod";
import { splitFrontMatter } from "./front-matter.ts";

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

export function parseDocument(name: string, text: string, origin: string): Doc {
  const { head, body } = splitFrontMatter(text, FrontMatter, origin);
  return { name, ...head, body, hash: createHash("sha256").update(body).digest("hex") };
}

/** Each document under `flows/` is a slash command, named by its last segment. */
export const isSlashCommand = ({ name }: Doc) => name.startsWith("flows/");
