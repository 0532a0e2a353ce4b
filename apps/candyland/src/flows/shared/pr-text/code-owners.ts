import picomatch from "picomatch";

/** Some of a change's files, and who owns them. */
export interface Ownership {
  owners: string[];
  files: string[];
}

interface Rule {
  matches(file: string): boolean;
  owners: string[];
}

/** A heading such as `^[Docs][2] @writers`, whose owners are those of each rule below it that names none. */
const SECTION = /^\^?\[[^\]]+\](?:\[\d+\])?(?:\s+(?<owners>.*))?$/;
const WORD = /(?:\\.|\S)+/g;

const ownersIn = (words: string[]) => words.filter((word) => word.includes("@"));

/** As in a .gitignore, except that `docs/*` does not reach into subfolders. */
function matcherOf(pattern: string): Rule["matches"] {
  const path = pattern.replace(/^\/|\/$/g, "") || "**";
  const glob = /\/./.test(pattern) ? path : `**/${path}`;
  const own = pattern.endsWith("/") ? [] : [glob];
  const below = pattern.endsWith("/*") ? [] : [`${glob}/**/*`];
  return picomatch([...own, ...below], { dot: true, nobrace: true, noextglob: true, nonegate: true });
}

function sectionsOf(codeowners: string): Rule[][] {
  const sections: Rule[][] = [[]];
  let defaults: string[] = [];
  for (const line of codeowners.split("\n").map((raw) => raw.replace(/(^|\s)#.*/, "").trim())) {
    const heading = line.match(SECTION);
    const [pattern, ...words] = line.match(WORD) ?? [];
    if (heading) {
      defaults = ownersIn(heading.groups?.owners?.split(/\s+/) ?? []);
      sections.push([]);
    } else if (pattern) {
      const isExclusion = pattern.startsWith("!");
      const owners = words.length > 0 || isExclusion ? ownersIn(words) : defaults;
      sections.at(-1)?.push({ matches: matcherOf(pattern.replace(/^!/, "")), owners });
    }
  }
  return sections;
}

/** Groups files by their owners. In each section of the file, the last rule that matches counts. */
export function ownershipOf(codeowners: string, files: string[]): Ownership[] {
  const sections = sectionsOf(codeowners);
  const groups = new Map<string, Ownership>();
  for (const file of files) {
    const owners = [
      ...new Set(sections.flatMap((rules) => rules.findLast(({ matches }) => matches(file))?.owners ?? [])),
    ];
    if (owners.length === 0) continue;
    const group = groups.get(owners.join()) ?? { owners, files: [] };
    group.files.push(file);
    groups.set(owners.join(), group);
  }
  return [...groups.values()];
}
