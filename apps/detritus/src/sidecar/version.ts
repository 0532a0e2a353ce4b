const compare = (a: string, b: string) => a.localeCompare(b, "en", { numeric: true });

function partsOf(version: string): { release: string; prerelease: string } {
  const [, release = "", prerelease = ""] = /^([^-+]*)(?:-([^+]*))?/.exec(version) ?? [];
  return { release, prerelease };
}

/** Numbers compare as numbers, a prerelease comes before its release, and build metadata does not count. */
export function isOlder(version: string, than: string): boolean {
  if (version === than) return false;
  const [a, b] = [partsOf(version), partsOf(than)];
  if (a.release !== b.release) return compare(a.release, b.release) < 0;
  return a.prerelease !== "" && (b.prerelease === "" || compare(a.prerelease, b.prerelease) < 0);
}
