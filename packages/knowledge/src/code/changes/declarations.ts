import { type ComparedFile, type Comparison, newNamesIn } from "./comparison.ts";
import { appendLines, applyEdits, asComments } from "./edits.ts";
import { type ParsedFile, programTokens } from "./parsed-file.ts";
import { partsOf, type SyntaxNode, textOf, textOfAll } from "./syntax/tree.ts";
import { joinTokens, tokensOf } from "./tokens.ts";

const DECLARATION =
  /^(?:export\s+|pub(?:\(\w+\))?\s+)?(?:const|let|var|static|type|interface|enum|struct|class)\s+([\w$]+)|^(\w+)\s*(?::[^=\n]+)?=(?!=)/;
/** An import for its effect alone binds no name. */
const IMPORT = /^(?:import\s+[^"'\s]|from\s+\S+\s+import\b|use\s|const\s+\{[^}]*\}\s*=\s*require\()/;
const WORD = /^[\p{L}_$][\p{L}\p{N}_$]*$/u;

const codeOf = ({ syntax }: ParsedFile, node: SyntaxNode) => joinTokens(tokensOf([node], syntax));

const wordsOf = (file: ParsedFile) => new Set(programTokens(file).map(({ text }) => text));

const holdsFunction = ({ functions }: ParsedFile, { start, end }: SyntaxNode) =>
  functions.some(({ node }) => node.start >= start && node.end <= end);

/** The top-level statements that declare a constant, a variable or a type, and hold no function. */
function declarationsOf(file: ParsedFile): Map<string, SyntaxNode> {
  const named = partsOf(file.root).flatMap((node) => {
    const [, name, assigned] = DECLARATION.exec(textOf(node)) ?? [];
    const declared = name ?? assigned;
    return declared && !holdsFunction(file, node) ? [[declared, node] as const] : [];
  });
  return new Map(named);
}

const boundNames = (statement: SyntaxNode): string[] =>
  textOf(statement)
    .replace(/"[^"]*"|'[^']*'|^from \S+|^use (\w+::)*|\b(import|from|as|type|const|require)\b/g, "")
    .match(/[\p{L}_$][\p{L}\p{N}_$]*/gu) ?? [];

/** What the head declares under names that the base never mentions, and the imports that it adds to the base's. */
export function addedDeclarations(base: ParsedFile, head: ParsedFile): { names: string[]; nodes: SyntaxNode[] } {
  const known = wordsOf(base);
  const added = [...declarationsOf(head)].filter(([name]) => !known.has(name));
  const importsOf = (file: ParsedFile) => partsOf(file.root).filter((node) => IMPORT.test(textOf(node)));
  const old = new Set(importsOf(base).map((node) => codeOf(base, node)));
  const imports = importsOf(head).filter((node) => !old.has(codeOf(head, node)));
  const keepsOldImports = importsOf(head).length - imports.length >= old.size;
  // An import of a name that the old code uses already is a fix in itself.
  const areUnused = imports.every((node) => !boundNames(node).some((name) => known.has(name)));
  return {
    names: added.map(([name]) => name),
    nodes: [...added.map(([, node]) => node), ...(keepsOldImports && areUnused ? imports : [])],
  };
}

/** The added declarations, and the other new statements outside functions that mention a new name, such as exports. */
export function statementsWithNewNames(base: ParsedFile, head: ParsedFile, newNames: Set<string>): SyntaxNode[] {
  const added = addedDeclarations(base, head);
  const names = new Set([...newNames, ...added.names]);
  const old = new Set(partsOf(base.root).map((node) => codeOf(base, node)));
  const declared = new Set(declarationsOf(head).values());
  function isWiring(node: SyntaxNode): boolean {
    const code = codeOf(head, node);
    if (old.has(code) || declared.has(node) || holdsFunction(head, node)) return false;
    return code.split("\0").some((token) => names.has(token));
  }
  return partsOf(head.root).filter((node) => added.nodes.includes(node) || isWiring(node));
}

function revertFile({ before, after, parsed }: ComparedFile, comparison: Comparison): string | undefined {
  if (after === undefined) return before;
  if (!parsed) return undefined;
  const { base, head } = parsed;
  const { origins, changed } = comparison;
  const asComment = asComments(after, head.syntax.lineComment);
  const newNames = newNamesIn(comparison);
  const bringsNames = [...newNames].some((name) => after.includes(name) && !before?.includes(name));
  const hasFunctionChange = head.functions.some((one) => changed.includes(one) || origins.get(one)?.path !== one.path);
  if (before !== undefined && !bringsNames && !hasFunctionChange) return appendLines(before, asComment);

  const [old, available] = [declarationsOf(base), wordsOf(head)];
  const edits = [...declarationsOf(head)].flatMap(([name, node]) => {
    const original = old.get(name);
    if (!original || codeOf(base, original) === codeOf(head, node)) return [];
    // The old value must not need a name that the head has dropped. One in quotes is only text.
    const names = textOf(original)
      .replace(/"[^"]*"|'[^']*'|\/.+\//g, "")
      .split(/[^\p{L}\p{N}_$]+/u);
    const isWhole = names.every((word) => !WORD.test(word) || available.has(word) || /^(true|false)$/i.test(word));
    return isWhole ? [{ start: node.start, end: node.end, text: textOf(original) }] : [];
  });
  const kept = new Set(origins.values());
  const removed = base.functions.flatMap((one) =>
    !kept.has(one) && one.statement?.[0]?.parent === base.root ? textOfAll(one.statement) : [],
  );
  if (edits.length + removed.length === 0) return undefined;
  return appendLines(applyEdits(after, edits), [...removed, ...asComment]);
}

/** The head's files with the old values of their constants, and with what was removed, or whole as they were if no new function needs them. */
export function revertValues(comparison: Comparison): Record<string, string> {
  const reverted = comparison.files.flatMap((file) => {
    const text = revertFile(file, comparison);
    return text === undefined ? [] : [[file.path, text] as const];
  });
  return Object.fromEntries(reverted);
}
