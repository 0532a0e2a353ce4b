import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { inflateSync } from "node:zlib";
import { isObjectId } from "../../../text/object-id.ts";

/*
 * An object that the work has just made is a compressed file of its own, and reading that is much faster than starting
 * git. Only for the clone, whose objects are verified. Undefined always means that git must be asked.
 */

/** A larger object would hold up the event loop. */
const MAX_BYTES = 1024 * 1024;

function readLoose(clonePath: string, id: string, type: "commit" | "blob"): Buffer | undefined {
  if (!isObjectId(id)) return undefined;
  const file = join(clonePath, "objects", id.slice(0, 2), id.slice(2));
  try {
    if ((statSync(file, { throwIfNoEntry: false })?.size ?? Number.POSITIVE_INFINITY) > MAX_BYTES) return undefined;
    const bytes = inflateSync(readFileSync(file), { maxOutputLength: MAX_BYTES });
    const contents = bytes.subarray(bytes.indexOf(0) + 1);
    return bytes.toString("latin1", 0, bytes.indexOf(0)) === `${type} ${contents.length}` ? contents : undefined;
  } catch {
    // It is too large or damaged, or has just been packed.
    return undefined;
  }
}

export const looseBlob = (clonePath: string, id: string): Buffer | undefined => readLoose(clonePath, id, "blob");

export function looseCommit(clonePath: string, id: string): { tree: string; parents: string[] } | undefined {
  const text = readLoose(clonePath, id, "commit")?.toString("latin1");
  const [, tree, parents = ""] = text?.match(/^tree ([\da-f]+)\n((?:parent [\da-f]+\n)*)author /) ?? [];
  return tree ? { tree, parents: parents.match(/[\da-f]{40,}/g) ?? [] } : undefined;
}
