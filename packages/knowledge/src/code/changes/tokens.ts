import type { Syntax } from "./syntax/syntax.ts";
import { type SyntaxNode, textOf } from "./syntax/tree.ts";

export interface Token {
  text: string;
  /** Undefined for the start or the end of an indented block. */
  line: number | undefined;
}

/** White space counts in these, and their children do not cover all of their text. */
const LITERAL = /^(string_(content|fragment)|format_specifier|regex|\w*(string|char|rune)_literal)$/;

/** JSX drops the white space around a line break. */
const jsxText = (text: string) =>
  text
    .split(/\s*\n\s*/)
    .filter(Boolean)
    .join(" ");

function leafText(node: SyntaxNode): string {
  if (node.type === "jsx_text") return jsxText(textOf(node));
  const text = textOf(node).replaceAll("\r\n", "\n");
  return LITERAL.test(node.type) ? text : text.trim();
}

/** The code in the nodes, without comments, documentation, layout and what `isSkipped` names. */
export function tokensOf(nodes: SyntaxNode[], syntax: Syntax, isSkipped?: (node: SyntaxNode) => boolean): Token[] {
  const tokens: Token[] = [];
  const pending: (SyntaxNode | Token)[] = nodes.toReversed();
  for (let next = pending.pop(); next; next = pending.pop()) {
    if ("text" in next) {
      if (next.text) tokens.push(next);
      continue;
    }
    if (isSkipped?.(next) || syntax.isIgnored(next)) continue;
    if (next.children.length === 0 || LITERAL.test(next.type)) {
      pending.push({ text: leafText(next), line: next.line });
      continue;
    }
    const isBlock = next.type === syntax.indentedBlock;
    if (isBlock) pending.push({ text: "<dedent>", line: undefined });
    // A line break after `return` ends the statement in JavaScript and Go.
    if (next.type === "return_statement" && next.children.length === 1) pending.push({ text: ";", line: next.line });
    for (const child of next.children.toReversed()) pending.push(child);
    if (isBlock) pending.push({ text: "<indent>", line: undefined });
  }
  return tokens;
}

export const joinTokens = (tokens: Token[]): string => tokens.map((token) => token.text).join("\0");
