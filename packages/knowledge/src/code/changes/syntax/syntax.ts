import type { Edit } from "../edits.ts";
import type { SyntaxNode } from "./tree.ts";

export const STUB_MESSAGE = "Candyland stubbed this code";

export interface FunctionDefinition {
  /** For an anonymous function, a description of where it stands. */
  name: string;
  isAnonymous: boolean;
  /** Tells apart namesakes of one owner, such as a getter and its setter. */
  variant?: string;
  /** The function with its decorators or attributes. */
  nodes: SyntaxNode[];
  /** The statement that holds nothing but this definition, if there is one. */
  statement: SyntaxNode[] | undefined;
  canRecordCalls: boolean;
}

export interface Stub {
  how: "return" | "throw";
  isActive: boolean;
  /** The folder to create. Only the first call does so, or a function in a tight loop would take for ever. */
  marker: string | undefined;
}

/** What comparing and rewriting need to know about one language. */
export interface Syntax {
  lineComment: string;
  /** Whether the node is a comment or documentation, with no effect on the program. */
  isIgnored(node: SyntaxNode): boolean;
  /** The type of node that indentation alone delimits. */
  indentedBlock?: string;
  /** Undefined unless the node is a function with a body. */
  definitionOf(node: SyntaxNode): FunctionDefinition | undefined;
  /** Whether the function sets up a module while it loads. A stub there would fail any test that imports it. */
  isWrapper?(node: SyntaxNode): boolean;
  /** The name that the node gives to the functions in it, as a class does. */
  ownerName(node: SyntaxNode): string | undefined;
  stub(node: SyntaxNode, stub: Stub): Edit[];
  /** What a file needs once in order to record calls. */
  recordingImport?(root: SyntaxNode): Edit[];
  /** Keeps a type checker from rejecting the file for what an early return leaves unassigned, or no longer narrows. */
  allowEarlyReturns?(text: string): string;
  breakLoading(text: string): string;
  /** Each test item, with its attributes. */
  inlineTests?(root: SyntaxNode): SyntaxNode[][];
}

const longEscape = (hex: string) => `\\U${hex.padStart(8, "0")}`;

/** A string literal in plain ASCII, so that it means the same in a file of any encoding. */
export function stringLiteral(text: string, escapeCode = longEscape): string {
  const escaped = text.replace(/[^ -~]|["\\]/gu, (character) =>
    escapeCode((character.codePointAt(0) ?? 0).toString(16)),
  );
  return `"${escaped}"`;
}
