import type { FunctionDefinition } from "./syntax.ts";
import { ancestorsOf, field, partsOf, type SyntaxNode, textOf, walk, withLeading } from "./tree.ts";

const FUNCTION =
  /^((generator_)?function_declaration|generator_function|function_expression|arrow_function|method_definition)$/;
const TRANSPARENT = /^(parenthesized|as|satisfies|non_null)_expression$/;
const OWNER = /^(class|(abstract_)?class_declaration|internal_module|object)$/;
const STATEMENT_LIST = /^(program|statement_block|class_body)$/;
const MAX_LABEL_LENGTH = 60;

/** The field that names the value, for each node that binds one. */
const BINDINGS: Record<string, string> = {
  variable_declarator: "name",
  assignment_expression: "left",
  augmented_assignment_expression: "left",
  pair: "key",
  field_definition: "property",
  public_field_definition: "name",
};

/** The node with the parentheses and casts around it. */
function outermost(node: SyntaxNode): SyntaxNode {
  let outer = node;
  while (outer.parent && TRANSPARENT.test(outer.parent.type)) outer = outer.parent;
  return outer;
}

const plainName = (node: SyntaxNode | undefined) => textOf(node).replace(/^["']|["']$|\s+/g, "");

function nameOf(node: SyntaxNode): string | undefined {
  const { parent, field: role } = outermost(node);
  const binding = (role === "value" || role === "right") && BINDINGS[parent?.type ?? ""];
  return (binding && plainName(field(parent, binding))) || plainName(field(node, "name")) || undefined;
}

/** Describes an anonymous function by what receives it, as in `app.get("/users") callback`. */
function labelOf(node: SyntaxNode): string {
  const { parent } = outermost(node);
  if (parent?.type === "export_statement") return "default";
  const call = parent?.type === "arguments" ? parent.parent : undefined;
  if (!call) return "anonymous function";
  const callee = field(call, "function") ?? field(call, "constructor");
  const calleeName = /[\w$.]*$/.exec(plainName(callee).slice(-MAX_LABEL_LENGTH))?.[0].replace(/^\./, "");
  const subject = partsOf(parent).find((argument) => argument.type === "string");
  return nameOf(call) ?? `${calleeName}(${textOf(subject).slice(0, MAX_LABEL_LENGTH)}) callback`;
}

function statementOf(node: SyntaxNode): SyntaxNode[] | undefined {
  let statement = outermost(node);
  if (BINDINGS[statement.parent?.type ?? ""]) statement = statement.parent ?? statement;
  while (statement.parent && !STATEMENT_LIST.test(statement.parent.type)) {
    const isAlone = partsOf(statement.parent).length === 1;
    if (!isAlone || !/^((lexical|variable)_declaration|(export|expression)_statement)$/.test(statement.parent.type)) {
      return undefined;
    }
    statement = statement.parent;
  }
  return withLeading(statement, "decorator");
}

export const hasKeyword = (node: SyntaxNode, keyword: string): boolean =>
  node.children.some((child) => !child.isNamed && child.type === keyword);

export function definitionOf(node: SyntaxNode): FunctionDefinition | undefined {
  if (!FUNCTION.test(node.type) || !field(node, "body")) return undefined;
  const name = nameOf(node);
  return {
    name: name ?? labelOf(node),
    isAnonymous: name === undefined,
    variant: ["static", "get", "set"].filter((keyword) => hasKeyword(node, keyword)).join(" "),
    nodes: node.type === "method_definition" ? withLeading(node, "decorator") : [node],
    statement: statementOf(node),
    canRecordCalls: true,
  };
}

export const ownerName = (node: SyntaxNode): string | undefined =>
  node.isNamed && OWNER.test(node.type) ? nameOf(node) : undefined;

/** Whether it is called where it stands, or is the factory that such a function or a module loader is given. */
function runsAtOnce(node: SyntaxNode): boolean {
  const { parent, field: role } = outermost(node);
  if (role === "function" || role === "constructor") return true;
  if (role === "object") return /^(call|apply)$/.test(textOf(field(parent, "property")));
  let callee = parent?.type === "arguments" ? field(parent.parent, "function") : undefined;
  while (callee && TRANSPARENT.test(callee.type)) callee = partsOf(callee)[0];
  return callee !== undefined && (FUNCTION.test(callee.type) || /^(define|System\.register)$/.test(textOf(callee)));
}

export function isWrapper(node: SyntaxNode): boolean {
  if (!runsAtOnce(node)) return false;
  if (ancestorsOf(node).some((above) => FUNCTION.test(above.type) && !runsAtOnce(above))) return false;
  // The first function of a UMD module defines nothing, and only calls the factory.
  for (const inner of walk(outermost(node).parent ?? node)) {
    if (inner !== node && FUNCTION.test(inner.type) && nameOf(inner)) return true;
  }
  return false;
}
