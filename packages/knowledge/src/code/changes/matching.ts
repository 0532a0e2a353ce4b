import { extname } from "node:path";
import { qualifiedName, type SourceFunction, shortName } from "./parsed-file.ts";

/** Beyond this many pairs, namesakes are matched in their order. */
const MAX_COMPARISONS = 10_000;
const LEAST_SIMILARITY = 0.5;

interface Rule {
  /** Only functions with the same key can match. One with no key is left for later rules. */
  key(one: SourceFunction): string | false;
  leastSimilarity?: number;
}

export const identityOf = (one: SourceFunction): string => `${one.path}\n${qualifiedName(one)}\n${one.variant}`;

/** From the surest match to the least sure. Those without the path find a function that has left another file. */
const RULES: Rule[] = [
  { key: (one) => `${identityOf(one)}\n${one.code}` },
  { key: identityOf },
  { key: (one) => `${one.isAnonymous ? "" : shortName(one)}\n${one.code}` },
  { key: (one) => one.isAnonymous && one.path, leastSimilarity: LEAST_SIMILARITY },
  { key: (one) => `${extname(one.path)}\n${qualifiedName(one)}\n${one.variant}`, leastSimilarity: LEAST_SIMILARITY },
];

/** The share of pairs of neighbouring tokens that two functions have in common. */
function similarity(a: Set<string>, b: Set<string>): number {
  return (2 * [...a].filter((pair) => b.has(pair)).length) / (a.size + b.size);
}

function withTokenPairs(one: SourceFunction) {
  const tokens = one.code.split("\0");
  return { one, pairs: new Set(tokens.map((token, index) => `${token}\0${tokens[index + 1]}`)) };
}

/** The pairs that could match, with the most alike first. */
function candidates(heads: SourceFunction[], bases: SourceFunction[], least: number) {
  const count = heads.length * bases.length;
  if (count === 0) return [];
  if (count > MAX_COMPARISONS || (count === 1 && least === 0)) {
    return least > 0 ? [] : heads.map((head, index) => ({ head, base: bases[index] }));
  }
  const olds = bases.map(withTokenPairs);
  return heads
    .map(withTokenPairs)
    .flatMap((head) => olds.map((old) => ({ head: head.one, base: old.one, score: similarity(head.pairs, old.pairs) })))
    .filter(({ score }) => score >= least)
    .sort((a, b) => b.score - a.score);
}

function groupBy(functions: Iterable<SourceFunction>, rule: Rule): Map<string, SourceFunction[]> {
  const groups = new Map<string, SourceFunction[]>();
  for (const one of functions) {
    const key = rule.key(one);
    if (key === false) continue;
    const group = groups.get(key);
    if (group) group.push(one);
    else groups.set(key, [one]);
  }
  return groups;
}

/** For each function of the head that the base had, what it was there. */
export function matchFunctions(heads: SourceFunction[], bases: SourceFunction[]): Map<SourceFunction, SourceFunction> {
  const origins = new Map<SourceFunction, SourceFunction>();
  const freeHeads = new Set(heads);
  const freeBases = new Set(bases);
  for (const rule of RULES) {
    const groups = groupBy(freeBases, rule);
    for (const [key, group] of groupBy(freeHeads, rule)) {
      for (const { head, base } of candidates(group, groups.get(key) ?? [], rule.leastSimilarity ?? 0)) {
        if (!base || !freeHeads.has(head) || !freeBases.delete(base)) continue;
        freeHeads.delete(head);
        origins.set(head, base);
      }
    }
  }
  return origins;
}
