import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { z } from "zod";
import { ObjectId } from "../../text/object-id.ts";
import type { Clone } from "../clone/clone.ts";
import type { Git } from "../git/git.ts";
import { type Refs, refsOf } from "../git/reading/ref-files.ts";
import { RefName } from "../transfer/names.ts";

const MOST_TAGS = 1000;
/** What the clone has fetched, and then the user's own, which take precedence. */
const PREFIXES = ["refs/tags/", "refs/checkout/tags/"];

/** The tags in the history of a base, from which many builds take their version. */
export const Tags = z.object({
  refs: z.array(z.object({ name: RefName, object: ObjectId })).max(MOST_TAGS),
  /** A git pack of the annotated ones, without their commits. */
  pack: z.base64(),
});
type Tags = z.infer<typeof Tags>;

export async function tagsOf({ git, path }: Clone, base: string): Promise<Tags> {
  if (refsOf(path, PREFIXES).size === 0) return { refs: [], pack: "" };
  const format = "--format=%(objectname) %(refname) %(type)";
  const listing = await git.read(["for-each-ref", `--merged=${base}`, "--sort=-creatordate", format, ...PREFIXES]);
  // Only an annotated tag has a type. One that names another tag would need that one's object too.
  const rows = [...listing.matchAll(/^(\w+) refs\/(checkout\/)?tags\/(\S+) (commit)?$/gm)];
  const byName = new Map<string, { name: string; object: string; isAnnotated: boolean }>();
  for (const [, object = "", isUsers, name = "", type] of rows) {
    if (isUsers || !byName.has(name)) byName.set(name, { name, object, isAnnotated: type !== undefined });
  }
  const newest = [...byName.values()].slice(0, MOST_TAGS);
  const annotated = newest.flatMap(({ object, isAnnotated }) => (isAnnotated ? `${object}\n` : [])).join("");
  const pack = annotated ? await buffer(git.stream(["pack-objects", "--stdout", "--quiet"], annotated)) : Buffer.of();
  return { refs: newest.map(({ name, object }) => ({ name, object })), pack: pack.toString("base64") };
}

/** A mirror's refs with these tags, and without those of the same history that the user has deleted. */
export async function withTags(mirror: Git, clone: Clone, refs: Refs, base: string, tags: Tags): Promise<Refs> {
  const wanted: Refs = new Map(tags.refs.map(({ name, object }) => [`refs/tags/${name}`, object]));
  if (tags.pack && [...wanted].some(([name, object]) => refs.get(name) !== object))
    await clone.git.read(["unpack-objects", "-q"], { input: Readable.from(Buffer.from(tags.pack, "base64")) });

  const hasOthers = [...refs.keys()].some((name) => name.startsWith("refs/tags/") && !wanted.has(name));
  const list = ["for-each-ref", `--merged=${base}`, "--format=%(refname)", "refs/tags/"];
  const replaced = new Set(hasOthers ? (await mirror.read(list)).split("\n") : []);
  return new Map([...[...refs].filter(([name]) => !replaced.has(name)), ...wanted]);
}
