import type { Definition, SourceFile } from "./symbols.ts";

const DAMPING = 0.85;
const ROUNDS = 20;
/** `x.map()` is seldom a call of the one function named `map` that the repository has. */
const MEMBER_WEIGHT = 0.05;

interface Name {
  definers: Set<number>;
  isMember: boolean;
  /** The rank that reached it in the last round. */
  rank: number;
}

export interface Centrality {
  /** By the files' positions. */
  files: Float64Array;
  ofName(name: string): number;
}

/**
 * PageRank, from each file through the names it uses to the files that define them. Going through names keeps the work
 * linear where thousands of files define the same one. The walk starts again at a seed, or anywhere if there is none.
 */
export function centrality(files: SourceFile[], seeds: Set<number>): Centrality {
  const names = namesIn(files);
  const links = files.map((file, index) => linksOf(file, index, names));
  const start = Float64Array.from(files, (_, index) =>
    seeds.size === 0 ? 1 / files.length : Number(seeds.has(index)) / seeds.size,
  );
  const reached = [...new Set(links.flatMap((ofFile) => ofFile.map(({ name }) => name)))];

  let ranks = start;
  for (let round = 0; round < ROUNDS; round++) {
    for (const name of reached) name.rank = 0;
    links.forEach((ofFile, index) => {
      const passed = DAMPING * (ranks[index] ?? 0);
      for (const { name, share } of ofFile) name.rank += passed * share;
    });
    const next = start.map((share) => (1 - DAMPING) * share);
    for (const { definers, rank } of reached) {
      for (const index of definers) next[index] = (next[index] ?? 0) + rank / definers.size;
    }
    ranks = next;
  }
  return { files: ranks, ofName: (name) => names.get(name)?.rank ?? 0 };
}

/** A Go method is not nested, but has an owner. */
const isMember = ({ owner }: Definition) => owner !== undefined;

function namesIn(files: SourceFile[]): Map<string, Name> {
  const names = new Map<string, Name>();
  files.forEach(({ definitions }, index) => {
    for (const definition of definitions) {
      if (definition.kind === "extension" || definition.isLocal) continue;
      const known = names.get(definition.name);
      // A name that is defined at the top of some file is taken to mean that definition.
      if (!known || (known.isMember && !isMember(definition))) {
        names.set(definition.name, { definers: new Set([index]), isMember: isMember(definition), rank: 0 });
      } else if (known.isMember === isMember(definition)) {
        known.definers.add(index);
      }
    }
  });
  return names;
}

/** The more files define a name, the less a use of it says. Weak links do not grow by being a file's only ones. */
function linksOf(
  { uses, memberUses }: SourceFile,
  index: number,
  names: Map<string, Name>,
): { name: Name; share: number }[] {
  const links: { name: Name; share: number }[] = [];
  const link = (used: string, isAfterDot: boolean) => {
    const name = names.get(used);
    if (!name || name.definers.has(index)) return;
    links.push({ name, share: (isAfterDot || name.isMember ? MEMBER_WEIGHT : 1) / name.definers.size });
  };
  for (const used of uses) link(used, false);
  for (const used of memberUses) link(used, true);
  const total = links.reduce((sum, { share }) => sum + share, 0);
  for (const each of links) each.share /= Math.max(1, total);
  return links;
}
