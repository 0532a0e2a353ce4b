import type { Clone } from "../clone/clone.ts";
import type { BuiltLibrary } from "./built-library.ts";

/** A library at one commit, which a consumer uses in place of the released version. */
export interface Link {
  repo: string;
  commit: string;
  /** Equal for links that give a consumer the same files. */
  id: string;
  /** False for a library that the work has not changed. The consumer takes it by path, or a changed one through it. */
  isUnreleased: boolean;
  /** The library's own links. */
  links: Link[];
  /** The path of the user's checkout of the library. */
  checkout: string;
  clone: Clone;
  build(): Promise<BuiltLibrary>;
}

export interface Links {
  /** What the consumer's change is built and tested against. */
  head: Link[];
  /** What the consumer had before this work. Under a campaign, that includes what earlier children have landed. */
  base: Link[];
}

export const NO_LINKS: Links = { head: [], base: [] };

export const idsOf = (links: Link[]): string[] => links.map(({ id }) => id);

/** The links, and those of the libraries in their turn, each once. */
export function withIndirect(links: Link[]): Link[] {
  const all = links.flatMap((link) => [...withIndirect(link.links), link]);
  return [...new Map(all.map((link) => [link.id, link])).values()];
}
