import { type Edit, insert, prependLine } from "../edits.ts";
import { definitionOf, hasKeyword, isWrapper, ownerName } from "./script-names.ts";
import { STUB_MESSAGE, type Stub, type Syntax, stringLiteral } from "./syntax.ts";
import { field, isComment, partsOf, type SyntaxNode, textOf } from "./tree.ts";

const DIRECTIVE = /^\/\/\/\s*<(reference|amd-)|^\/[/*][\s*]*@jsx/;
const SHEBANG = /^#!.*\r?\n/;
const THROW = `throw new Error("${STUB_MESSAGE}");`;

/** It names no type of Node's, which a project may not have. */
const TYPED_GLOBAL =
  "(globalThis as unknown as { process?: { getBuiltinModule?(id: string): { mkdirSync: ((path: string, options: object) => void) & Record<string, boolean> } } })";

const TYPES_ONLY = new Set([
  ...["type_annotation", "type_predicate_annotation", "asserts_annotation", "type_parameters", "type_arguments"],
  ...["interface_declaration", "type_alias_declaration", "ambient_declaration", "implements_clause"],
  ...["function_signature", "method_signature", "abstract_method_signature", "index_signature"],
]);

/** Whether the node is gone once TypeScript is compiled. */
export function isErased(node: SyntaxNode): boolean {
  const { type, parent } = node;
  if (TYPES_ONLY.has(type)) return true;
  if (/^(import|export)_(statement|specifier)$/.test(type)) {
    return hasKeyword(node, "type") || TYPES_ONLY.has(field(node, "declaration")?.type ?? "");
  }
  switch (parent?.type) {
    case "as_expression":
    case "satisfies_expression":
    case "non_null_expression":
      return node.index > 0;
    case "named_imports":
    case "export_clause":
    case "class_body":
      return type === "," || type === ";";
    case "optional_parameter":
      return type === "?";
    case "public_field_definition":
    case "method_definition":
      return /^(\?|!|readonly|(accessibility|override)_modifier)$/.test(type);
    default:
      return false;
  }
}

const expressionOf = (statement: SyntaxNode) =>
  statement.type === "expression_statement" ? partsOf(statement)[0] : undefined;

/** The last statement that has to stay ahead of a stub: a call of `super`, or a directive such as "use strict". */
function lastOfPrologue(body: SyntaxNode): SyntaxNode | undefined {
  const statements = partsOf(body);
  const superCall = statements.find((statement) => field(expressionOf(statement), "function")?.type === "super");
  const firstOther = statements.findIndex((statement) => expressionOf(statement)?.type !== "string");
  return superCall ?? (firstOther < 0 ? statements.at(-1) : statements[firstOther - 1]);
}

function stubText(node: SyntaxNode, { how, isActive, marker }: Stub, isTyped: boolean): string {
  const isConstructor = node.parent?.type === "class_body" && textOf(field(node, "name")) === "constructor";
  const hasValue = isTyped && !isConstructor && !hasKeyword(node, "set");
  const leave = hasValue ? "return undefined as never;" : "return;";
  // No compiler knows the value of this condition, so none reports unreachable code.
  const exit = `if ([].length ${isActive ? "===" : "!=="} 0) { ${how === "throw" ? THROW : leave} }`;
  if (marker === undefined) return exit;
  const make = `${isTyped ? TYPED_GLOBAL : "globalThis"}.process?.getBuiltinModule?.("fs").mkdirSync`;
  const path = stringLiteral(marker, (hex) => `\\u{${hex}}`);
  const record = `const make = ${make}; if (make && !make[${path}]) { make[${path}] = true; make(${path}, { recursive: true }); }`;
  return `try { ${record} } catch { /* not recorded */ } ${exit}`;
}

function insertFirst(body: SyntaxNode, text: string): Edit[] {
  if (body.type !== "statement_block") return [insert(body.start, `{ ${text} return `), insert(body.end, "; }")];
  const last = lastOfPrologue(body);
  if (!last) return [insert(body.start + 1, ` ${text}`)];
  // A statement without a semicolon can take in the comment after it.
  const end = last.children.findLast((child) => !isComment(child));
  return [insert(end?.end ?? last.end, end?.type === ";" ? ` ${text}` : `; ${text}`)];
}

const scriptSyntax = (isTyped: boolean): Syntax => ({
  lineComment: "//",
  isIgnored: (node) => isComment(node) && !DIRECTIVE.test(textOf(node)),
  definitionOf,
  isWrapper,
  ownerName,
  stub(node, stub) {
    const body = field(node, "body");
    return body ? insertFirst(body, stubText(node, stub, isTyped)) : [];
  },
  allowEarlyReturns: (text) => (isTyped ? prependLine(text, SHEBANG, "// @ts-nocheck") : text),
  breakLoading: (text) => prependLine(text, SHEBANG, THROW),
});

export const javascript = scriptSyntax(false);
export const typescript = scriptSyntax(true);
