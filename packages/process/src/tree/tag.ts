import type { Env } from "../launch.ts";

/** Lists the tags of every tree a process is in, outermost first. Descendants inherit it. */
const TAG_VARIABLE = "PROCESS_TREE_TAGS";

/** Sixteen digits, so that a tag can also be carried as a resource limit. */
export function newTag(): string {
  return String(1e15 + Math.floor(Math.random() * 8e15));
}

/**
 * `env` with the tags of the trees this process is in, and `tag`. Tags already in `env` are dropped: they belong to
 * whoever sent that environment, and the child must not end when the sender does.
 */
export function withTags(env: Env, tag?: string): Env {
  const { [TAG_VARIABLE]: _sendersTags, ...untagged } = env;
  const tags = [process.env[TAG_VARIABLE], tag].filter(Boolean).join(",");
  return tags ? { ...untagged, [TAG_VARIABLE]: tags } : untagged;
}

const TAG_ENTRY = new RegExp(`(?:^|[\\0 ])${TAG_VARIABLE}=([\\d,]+)`, "g");

/** The tags in an environment as `/proc` or `ps` prints it. */
export function tagsIn(environment: string): string[] {
  return [...environment.matchAll(TAG_ENTRY)].flatMap(([, tags = ""]) => tags.split(","));
}
