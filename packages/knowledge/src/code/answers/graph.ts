import type { CallSite, Definition, SourceFile } from "../symbols/symbols.ts";
import { implementersOf, type LocatedDefinition } from "./implementers.ts";

const LINES_PER_SECTION = 50;
const PLACES_PER_CALLEE = 3;

/** `Owner.name` and `Owner::name` narrow the definitions and callees. Callers are those of any such name. */
export function graph(files: SourceFile[], symbol: string): string {
  const [name = "", owner] = symbol.replace(/\(\)$/, "").split(/::|\./).reverse();
  const all = files.flatMap(({ path, definitions }) => definitions.map((definition) => ({ path, ...definition })));
  const proper = all.filter(({ kind }) => kind !== "extension");
  const named = proper.filter((found) => found.name === name);
  const owned = named.filter((found) => found.owner === owner);
  // A qualifier that owns nothing is a package or a module.
  const definitions = owner && owned.length > 0 ? owned : named;

  const sections = [
    titledList("Definitions", definitions.map(describe)),
    titledList(
      "Callers",
      files.flatMap((file) => callersIn(file, name)),
    ),
    titledList("Callees", calleesOf(definitions, proper)),
    titledList("Implementers", implementersOf(name, all).map(describe)),
  ].flat();
  if (sections.length === 0)
    return `Nothing named ${symbol} is defined or called in ${files.length} files; matched by name.`;
  return [`${symbol}: matched by name, not by type, so namesakes are included.`, ...sections].join("\n");
}

const describe = ({ path, line, signature }: LocatedDefinition) => `${path}:${line} ${signature}`;
const fullName = ({ owner, name }: Definition) => (owner ? `${owner}.${name}` : name);

function callersIn({ path, definitions, calls }: SourceFile, name: string): string[] {
  const sites = (made: CallSite[] | undefined, caller: string) =>
    (made ?? []).filter(([called]) => called === name).map(([, line]) => `${path}:${line} ${caller}`);
  const inside = definitions.flatMap((definition) => sites(definition.calls, `in ${fullName(definition)}`));
  return [...new Set([...inside, ...sites(calls, "at the top level")])];
}

/** Those that are defined in the scope come first, each with where. */
function calleesOf(definitions: LocatedDefinition[], all: LocatedDefinition[]): string[] {
  const places = new Map(definitions.flatMap(({ calls = [] }) => calls.map(([name]) => [name, [] as string[]])));
  for (const { name, path, line } of all) places.get(name)?.push(`${path}:${line}`);
  const known = [...places].filter(([, found]) => found.length > 0);
  const foreign = [...places].filter(([, found]) => found.length === 0).map(([name]) => name);
  return [
    ...known.map(([name, found]) => `${name} ${atMost(PLACES_PER_CALLEE, found).join(", ")}`),
    ...(foreign.length > 0 ? [`defined elsewhere: ${atMost(LINES_PER_SECTION, foreign).join(", ")}`] : []),
  ];
}

function titledList(title: string, lines: string[]): string[] {
  return lines.length > 0 ? [`${title}:`, ...atMost(LINES_PER_SECTION, lines).map((line) => `  ${line}`)] : [];
}

function atMost(count: number, items: string[]): string[] {
  return items.length > count ? [...items.slice(0, count), `and ${items.length - count} more`] : items;
}
