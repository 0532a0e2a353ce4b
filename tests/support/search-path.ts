import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The world's PATH, with every program but one. */
export function pathWithout({ folder, env }, program: string) {
  const bin = join(folder, "bin");
  mkdirSync(bin);
  return env.PATH.split(delimiter)
    .map((entry) => {
      if (!existsSync(join(entry, program))) return entry;
      const names = readdirSync(entry).filter((name) => name !== program && !existsSync(join(bin, name)));
      for (const name of names.filter((name) => existsSync(join(entry, name))))
        symlinkSync(join(entry, name), join(bin, name));
      return bin;
    })
    .join(delimiter);
}
