import type { Definition, SourceFile } from "../symbols/symbols.ts";

const DAMPING = 0.85;
const ITERATIONS = 20;
/** `x.map()` is seldom a call of the one function named `map` that the repository has. */
const MEMBER_WEIGHT = 0.05;

interface DefinedName {
  position: number;
  /** The positions of the files that define it. */
  definers: number[];
  isMember: boolean;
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
  const names = definedNames(files);
  const toNames = new Edges();
  const toFiles = new Edges();
  files.forEach((file, index) => {
    for (const { name, share } of linksOf(file, names)) toNames.add(index, name.position, DAMPING * share);
  });
  for (const { position, definers } of names.values()) {
    for (const index of definers) toFiles.add(position, index, 1 / definers.length);
  }
  const restart = Float64Array.from(
    files,
    (_, index) => (1 - DAMPING) * (seeds.size === 0 ? 1 / files.length : Number(seeds.has(index)) / seeds.size),
  );

  let ofFiles: Float64Array = restart;
  let ofNames: Float64Array = new Float64Array();
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    ofNames = toNames.carry(ofFiles, new Float64Array(names.size));
    ofFiles = toFiles.carry(ofNames, restart.slice());
  }
  return { files: ofFiles, ofName: (name) => ofNames[names.get(name)?.position ?? -1] ?? 0 };
}

/** Weighted edges in flat lists, which are many times quicker to walk than objects. */
class Edges {
  readonly #from: number[] = [];
  readonly #to: number[] = [];
  readonly #weights: number[] = [];

  add(from: number, to: number, weight: number): void {
    this.#from.push(from);
    this.#to.push(to);
    this.#weights.push(weight);
  }

  /** Adds to `received` what each edge takes from `ranks`. */
  carry(ranks: Float64Array, received: Float64Array): Float64Array {
    for (let edge = 0; edge < this.#to.length; edge++) {
      const to = this.#to[edge] ?? 0;
      received[to] = (received[to] ?? 0) + (ranks[this.#from[edge] ?? 0] ?? 0) * (this.#weights[edge] ?? 0);
    }
    return received;
  }
}

/** A Go method is not nested, but has an owner. */
const isMember = ({ owner }: Definition) => owner !== undefined;

function definedNames(files: SourceFile[]): Map<string, DefinedName> {
  const names = new Map<string, DefinedName>();
  files.forEach(({ definitions }, index) => {
    for (const definition of definitions) {
      if (definition.kind === "extension" || definition.isLocal) continue;
      const known = names.get(definition.name);
      // A name that is defined at the top of some file is taken to mean that definition.
      if (!known || (known.isMember && !isMember(definition))) {
        const position = known?.position ?? names.size;
        names.set(definition.name, { position, definers: [index], isMember: isMember(definition) });
      } else if (known.isMember === isMember(definition) && known.definers.at(-1) !== index) {
        known.definers.push(index);
      }
    }
  });
  return names;
}

/** The more files define a name, the less a use of it says. Weak links do not grow by being a file's only ones. */
function linksOf(
  { definitions, uses, memberUses }: SourceFile,
  names: Map<string, DefinedName>,
): { name: DefinedName; share: number }[] {
  const links: { name: DefinedName; share: number }[] = [];
  const own = new Set(definitions.filter(({ kind }) => kind !== "extension").map(({ name }) => name));
  const link = (used: string, isAfterDot: boolean) => {
    const name = names.get(used);
    if (!name || own.has(used)) return;
    links.push({ name, share: (isAfterDot || name.isMember ? MEMBER_WEIGHT : 1) / name.definers.length });
  };
  for (const used of uses) link(used, false);
  for (const used of memberUses) link(used, true);
  const total = links.reduce((sum, { share }) => sum + share, 0);
  for (const each of links) each.share /= Math.max(1, total);
  return links;
}
