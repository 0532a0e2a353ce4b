import type { Git } from "./git.ts";
import type { ConfigEntry } from "./git-config.ts";

export interface Setting {
  scope: string;
  key: string;
  value: string;
}

/** Every setting that git sees, in the order that it reads them: the last one of a key counts. */
export async function settingsSeenBy(git: Git): Promise<Setting[]> {
  const fields = (await git.read(["config", "--list", "--show-scope", "-z"])).split("\0");
  return Array.from({ length: Math.floor(fields.length / 2) }, (_, n) => {
    const [scope = "", setting = ""] = fields.slice(n * 2, n * 2 + 2);
    const [key = "", ...lines] = setting.split("\n");
    return { scope, key, value: lines.length > 0 ? lines.join("\n") : "true" };
  });
}

/** Who commits, and how that is signed. */
const authorship = /^(user|author|committer|commit|gpg)\./;

/**
 * What a repository that already sees `inherited` must add for each key to end as it does in `wanted`. Values that it
 * has are not repeated, since those of some keys add up. Authorship is, so that no script's `git config` can change it.
 */
export function settingsToAdd(wanted: Setting[], inherited: Setting[]): ConfigEntry[] {
  const valuesOf = (settings: Setting[], name: string) =>
    settings.filter(({ key }) => key === name).map(({ value }) => value);
  return [...new Set(wanted.map(({ key }) => key))].flatMap((key) => {
    const [theirs, ours] = [valuesOf(wanted, key), valuesOf(inherited, key)];
    const fork = theirs.findIndex((value, n) => value !== ours[n]);
    const isSettled = fork === -1 && theirs.length === ours.length && !authorship.test(key);
    return isSettled ? [] : theirs.slice(fork).map((value): ConfigEntry => [key, value]);
  });
}
