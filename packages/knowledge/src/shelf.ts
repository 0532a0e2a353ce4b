import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** Where a repository keeps its own doctrine. */
export const REPO_DOCTRINE = ".candyland/doctrine";

/** Files that may be documents, from a folder or from anywhere else. */
export type Shelf = {
  /** From the shelf's top, with forward slashes. */
  path: string;
  /** Names the file in an error. */
  origin: string;
  read(): string;
}[];

export function shelfIn(folder: string): Shelf {
  return readdirSync(folder, { recursive: true, encoding: "utf8" }).map((path) => {
    const origin = join(folder, path);
    return { path: path.replaceAll("\\", "/"), origin, read: () => readFileSync(origin, "utf8") };
  });
}

export const optionalShelfIn = (folder: string): Shelf => (existsSync(folder) ? shelfIn(folder) : []);
