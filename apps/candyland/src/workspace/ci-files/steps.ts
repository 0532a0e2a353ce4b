import { parseDocument } from "yaml";
import type { z } from "zod";
import type { Root } from "../clone/root.ts";

/** A shell script that CI runs on a push or a pull request, and whose failure fails the build. */
export interface Step {
  folder: string;
  script: string;
}

/** A CI file that is missing or malformed gives nothing: fixing it may be the very work that was asked for. */
export async function readCiFile<T>(root: Root, path: string, schema: z.ZodType<T>): Promise<T | undefined> {
  const document = parseDocument((await root.read(path)) ?? "", { merge: true });
  if (document.errors.length > 0) return undefined;
  try {
    return schema.safeParse(document.toJS()).data;
  } catch {
    // An alias is undefined, or expands beyond the parser's limit.
    return undefined;
  }
}
