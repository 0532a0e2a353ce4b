import { dirname } from "node:path";
import type { Definition } from "../symbols/symbols.ts";

export interface LocatedDefinition extends Definition {
  path: string;
}

/** What names the symbol as a base, and for a Go interface each type that has methods of all its names. */
export function implementersOf(name: string, all: LocatedDefinition[]): LocatedDefinition[] {
  const interfaces = all.filter((found) => found.name === name && found.kind === "method-set");
  const declared = all.filter(({ bases }) => bases?.includes(name));
  if (interfaces.length === 0) return declared;

  const inGo = all.filter(({ path }) => path.endsWith(".go"));
  const methodsOf = methodSets(inGo);
  const requiredSets = interfaces.map(methodsOf).filter((methods) => methods.length > 0);
  const fitting = inGo.filter((type) => {
    if (type.kind !== "type") return false;
    const methods = methodsOf(type);
    return requiredSets.some((required) => required.every((method) => methods.includes(method)));
  });
  return [...new Set([...declared, ...fitting])];
}

/** A type's methods are those of its own package, and those of what it embeds. */
function methodSets(definitions: LocatedDefinition[]): (type: LocatedDefinition) => string[] {
  const inPackage = (path: string, name: string) => `${dirname(path)} ${name}`;
  const methods = new Map<string, string[]>();
  const types = new Map<string, LocatedDefinition[]>();
  for (const found of definitions) {
    if (found.kind === "type" || found.kind === "method-set") append(types, found.name, found);
    else if (found.owner) append(methods, inPackage(found.path, found.owner), found.name);
  }

  return (type) => {
    const embedding = new Set([type]);
    for (const { path, bases = [] } of embedding) {
      for (const base of bases) {
        const named = types.get(base) ?? [];
        const embedded = named.find((other) => dirname(other.path) === dirname(path)) ?? named[0];
        if (embedded) embedding.add(embedded);
      }
    }
    return [...embedding].flatMap(({ path, name }) => methods.get(inPackage(path, name)) ?? []);
  };
}

function append<T>(lists: Map<string, T[]>, key: string, item: T): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
