import type { ReadTree } from "../parser.ts";
import { type ComparedFile, type Comparison, newNamesIn } from "./comparison.ts";
import { statementsWithNewNames } from "./declarations.ts";
import { appendLines, applyEdits, asComments, type Edit, indentationAt, insert, lineEndingOf } from "./edits.ts";
import { swapInlineTests } from "./inline-tests.ts";
import { identityOf } from "./matching.ts";
import { type ParsedFile, parseFile, type SourceFunction, syntaxOf } from "./parsed-file.ts";
import { insertStubs } from "./stubbing.ts";
import { rangeOf, textOf, textOfAll } from "./syntax/tree.ts";
import { joinTokens, tokensOf } from "./tokens.ts";
import { changesOnlyWiring } from "./wiring.ts";

type Origins = Comparison["origins"];

const outerFunctions = (file: ParsedFile) => file.functions.filter((one) => !one.isNested);

const returnAtOnce = ({ syntax }: ParsedFile, one: SourceFunction) =>
  syntax.stub(one.node, { how: "return", isActive: true, marker: undefined });

/** What the function's statement has besides the function, such as `export const total =`. */
const declarationOf = ({ syntax }: ParsedFile, { statement = [], nodes }: SourceFunction) =>
  joinTokens(tokensOf(statement, syntax, (node) => nodes.includes(node)));

/** Puts a removed function above one that stood beside it, or else at the end of the file if it was at the top level. */
function putBack(removed: SourceFunction, head: ParsedFile, origins: Origins): Edit | undefined {
  const list = removed.statement?.[0]?.parent;
  if (!removed.statement || !list) return undefined;
  const ending = lineEndingOf(head.text);
  const text = textOfAll(removed.statement);
  const neighbour = head.functions.find((one) => one.statement && origins.get(one)?.statement?.[0]?.parent === list);
  if (!neighbour?.statement) return list.parent ? undefined : insert(head.text.length, ending + text + ending);
  const { start } = rangeOf(neighbour.statement);
  return insert(start, text + ending + indentationAt(head.text, start));
}

/** The edits that give the head's functions the base's behaviour, or undefined if some change cannot be undone so. */
function undoFunctions(base: ParsedFile, head: ParsedFile, origins: Origins): Edit[] | undefined {
  const edits: Edit[] = [];
  const removed = new Set(outerFunctions(base));
  for (const one of outerFunctions(head)) {
    const origin = origins.get(one);
    if (one.isBroken) {
      if (origin?.code !== one.code) return undefined;
    } else if (!origin) {
      edits.push(...returnAtOnce(head, one));
    }
    if (!origin) continue;
    const isInPlace = removed.delete(origin) && identityOf(origin) === identityOf(one);
    if (!isInPlace || declarationOf(base, origin) !== declarationOf(head, one)) return undefined;
    if (origin.code !== one.code) edits.push({ ...rangeOf(one.nodes), text: textOfAll(origin.nodes) });
  }
  for (const one of removed) {
    const edit = putBack(one, head, origins);
    if (!edit) return undefined;
    edits.push(edit);
  }
  return edits;
}

/** The head's top-level statements that bring in new names, with each new function made to return at once. */
function newStatements(base: ParsedFile, head: ParsedFile, origins: Origins, newNames: Set<string>): string[] {
  const functions = outerFunctions(head).flatMap((one) => {
    if (origins.has(one) || one.isBroken || one.statement?.[0]?.parent !== head.root) return [];
    const { start, end } = rangeOf(one.statement);
    const stubbed = applyEdits(head.text.slice(0, end), returnAtOnce(head, one));
    return [{ start, text: stubbed.slice(start) }];
  });
  const others = statementsWithNewNames(base, head, newNames).map((node) => ({
    start: node.start,
    text: textOf(node),
  }));
  return [...functions, ...others].toSorted((a, b) => a.start - b.start).map(({ text }) => text);
}

function restoreFile(file: ComparedFile, origins: Origins, newNames: Set<string>, forcesNames: boolean): string | null {
  const { path, before, after, parsed } = file;
  if (after === undefined) return before ?? null;
  const withHeadText = (text: string) => appendLines(text, asComments(after, syntaxOf(path)?.lineComment ?? "//"));
  if (!parsed) return withHeadText(before ?? "");

  const { base, head } = parsed;
  if (before === undefined) {
    // A function that cannot be stubbed would keep the head's behaviour.
    if (head.functions.some((one) => one.isBroken)) return withHeadText("");
    return insertStubs(
      head,
      outerFunctions(head).flatMap((one) => returnAtOnce(head, one)),
    );
  }
  const edits = changesOnlyWiring(base, head, newNames) ? undoFunctions(base, head, origins) : undefined;
  if (!edits) return withHeadText(appendLines(before, forcesNames ? newStatements(base, head, origins, newNames) : []));
  const dropsText = edits.some(({ start, end }) => start < end);
  return dropsText ? withHeadText(applyEdits(after, edits)) : insertStubs(head, edits);
}

/** Gives each file the base's behaviour, while the head's new names can be imported and its text can be found. */
export async function restore(comparison: Comparison, readTree: ReadTree, forcesNames: boolean) {
  const { files, origins } = comparison;
  const newNames = newNamesIn(comparison);
  const restored: Record<string, string | null> = {};
  for (const file of files) {
    const text = restoreFile(file, origins, newNames, forcesNames);
    const head = file.parsed?.head;
    const code = text !== null && head?.syntax.inlineTests && (await parseFile(file.path, text, readTree));
    restored[file.path] = (code && head ? swapInlineTests(code, head) : undefined) ?? text;
  }
  return restored;
}
