import type { Node, QueryMatch } from "web-tree-sitter";
import type { Definition, Symbols } from "./symbols.ts";

const SIGNATURE_CHARACTERS = 200;
/** The keywords that grammars leave outside a definition's own node. */
const LEADING_KEYWORDS = /\b(?:(?:export|default|declare|const|let|var|type) +)+$/;

type Mark = { start: number } & (
  | { role: "definition"; end: number; definition: Definition }
  | { role: "call"; name: string; line: number }
  | { role: "base"; name: string }
);

/** Turns the matches of a language's query into symbols, giving each call and base to the definition around it. */
export function extractSymbols(matches: QueryMatch[], text: string): Symbols {
  const { marks, ...uses } = marksOf(matches, text);
  const symbols: Symbols = { definitions: [], calls: [], ...uses };
  const open: Extract<Mark, { role: "definition" }>[] = [];

  for (const mark of marks.sort((a, b) => a.start - b.start)) {
    while ((open.at(-1)?.end ?? Infinity) <= mark.start) open.pop();
    const around = open.at(-1)?.definition;
    if (mark.role === "definition") {
      mark.definition.depth = open.length;
      mark.definition.owner ??= around?.name;
      if (around?.kind === "function" || around?.isLocal) mark.definition.isLocal = true;
      symbols.definitions.push(mark.definition);
      open.push(mark);
    } else if (mark.role === "call") {
      const caller = around ?? symbols;
      caller.calls ??= [];
      caller.calls.push([mark.name, mark.line]);
    } else if (around) {
      around.bases = [...(around.bases ?? []), mark.name];
    }
  }
  return symbols;
}

function marksOf(matches: QueryMatch[], text: string) {
  const marks: Mark[] = [];
  const uses = new Set<string>();
  const memberUses = new Set<string>();
  // Where two patterns match one definition, the earlier pattern is the more specific.
  const byNameStart = new Map<number, { patternIndex: number; mark: Mark }>();

  for (const { patternIndex, captures } of matches) {
    const captured = (wanted: string) => captures.find(({ name }) => name === wanted)?.node;
    for (const { name: capture, node } of captures) {
      const [role, detail] = capture.split(".");
      const start = node.startIndex;
      if (role === "call" || role === "base" || role === "mention") {
        const name = text.slice(start, node.endIndex);
        (detail === "member" ? memberUses : uses).add(name);
        if (role !== "mention") marks.push({ role, start, name, line: node.startPosition.row + 1 });
      } else if (role === "definition") {
        const name = captured("name");
        if (!name || (byNameStart.get(name.startIndex)?.patternIndex ?? Infinity) < patternIndex) continue;
        const definition: Definition = {
          name: text.slice(name.startIndex, name.endIndex),
          kind: detail as Definition["kind"],
          line: name.startPosition.row + 1,
          signature: signatureOf(node, captured("body") ?? node.childForFieldName("body"), text),
          depth: 0,
          owner: captured("owner")?.text,
        };
        byNameStart.set(name.startIndex, {
          patternIndex,
          mark: { role: "definition", start, end: node.endIndex, definition },
        });
      }
    }
  }
  return {
    marks: [...[...byNameStart.values()].map(({ mark }) => mark), ...marks],
    uses: [...uses],
    memberUses: [...memberUses],
  };
}

function signatureOf(node: Node, body: Node | null, text: string): string {
  const start = node.startIndex;
  const keywords = LEADING_KEYWORDS.exec(text.slice(Math.max(0, start - 40), start))?.[0] ?? "";
  const end = Math.min(body?.startIndex ?? node.endIndex, start + 4 * SIGNATURE_CHARACTERS);
  const signature = (keywords + text.slice(start, end))
    .replace(/\s+/g, " ")
    .replace(/(?<=\() |,? (?=\))/g, "")
    .replace(/ ?(=>?|;)?[ |]*$/, "");
  return signature.length > SIGNATURE_CHARACTERS
    ? `${signature.slice(0, SIGNATURE_CHARACTERS).toWellFormed()}…`
    : signature;
}
