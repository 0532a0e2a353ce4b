import { basename } from "node:path";
import { appendLines, insert } from "../edits.ts";
import { type FunctionDefinition, STUB_MESSAGE, type Syntax, stringLiteral } from "./syntax.ts";
import { childOfType, field, isComment, partsOf, type SyntaxNode, textOf } from "./tree.ts";

const DIRECTIVE = /^\/\/(go:|export |line |\s*\+build )/;
const PANIC = `panic("${STUB_MESSAGE}")`;
const OS = "candylandOS";
const SYNC = "candylandSync";

/** The comments above `import "C"` are C source. */
function isCgoPreamble(comment: SyntaxNode): boolean {
  let next: SyntaxNode | undefined = comment;
  while (next && isComment(next)) next = comment.parent?.children[next.index + 1];
  return next?.type.startsWith("import_") === true && /^(import\s+)?"C"$/.test(textOf(next));
}

/** The variable or the key that a function literal is the value of. */
function boundName({ parent }: SyntaxNode): string | undefined {
  const holder = parent?.parent;
  if (holder?.type === "keyed_element") return textOf(partsOf(holder)[0]).replace(/^"|"$/g, "");
  return holder?.type === "var_spec" ? textOf(field(holder, "name")) : undefined;
}

function definitionOf(node: SyntaxNode): FunctionDefinition | undefined {
  const common = { nodes: [node], canRecordCalls: true };
  if (node.type === "func_literal") {
    const subject = textOf(childOfType(node.parent, "interpreted_string_literal"));
    const name = boundName(node) ?? `func literal ${subject}`.trimEnd();
    // Even one with a name is part of the function around it.
    return { ...common, name, isAnonymous: true, statement: undefined };
  }
  if (!/^(function|method)_declaration$/.test(node.type) || !field(node, "body")) return undefined;
  const receiver = /[\p{L}\p{N}_]+/u.exec(textOf(field(partsOf(field(node, "receiver"))[0], "type")))?.[0];
  const name = [receiver, textOf(field(node, "name"))].filter(Boolean).join(".");
  return { ...common, name, isAnonymous: false, statement: [node] };
}

/** Recovering from a panic returns zero values without naming their types, which a parameter may shadow. */
function returnAtOnce(node: SyntaxNode): string {
  const result = field(node, "result");
  const hasUnnamed = result && (result.type !== "parameter_list" || partsOf(result).some((one) => !field(one, "name")));
  return hasUnnamed ? `defer func() { _ = recover() }(); ${PANIC}` : "return";
}

export const go: Syntax = {
  lineComment: "//",
  isIgnored: (node) => isComment(node) && !DIRECTIVE.test(textOf(node)) && !isCgoPreamble(node),
  definitionOf,
  isWrapper: (node) => node.type === "function_declaration" && textOf(field(node, "name")) === "init",
  ownerName: (node) =>
    node.type === "composite_literal" || node.type === "literal_value" ? boundName(node) : undefined,
  stub(node, { how, isActive, marker }) {
    const body = field(node, "body");
    if (!body) return [];
    // A parameter can shadow `true` or `len`, but not a number.
    const exit = `if 0 ${isActive ? "<" : ">"} 1 { ${how === "throw" ? PANIC : returnAtOnce(node)} };`;
    if (marker === undefined) return [insert(body.start + 1, ` ${exit}`)];
    const once = `candylandCalled${basename(marker)}`;
    return [
      insert(body.start + 1, ` ${once}.Do(func() { _ = ${OS}.MkdirAll(${stringLiteral(marker)}, 0777) }); ${exit}`),
      insert(node.source.length, `\nvar ${once} ${SYNC}.Once\n`),
    ];
  },
  recordingImport(root) {
    const clause = childOfType(root, "package_clause");
    return clause ? [insert(clause.end, `; import ${OS} "os"; import ${SYNC} "sync"`)] : [];
  },
  breakLoading: (text) => appendLines(text, [`var _ int = "${STUB_MESSAGE}"`]),
};
