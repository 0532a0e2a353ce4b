import { languageOf } from "../languages.ts";
import type { ReadTree } from "../parser.ts";
import { go } from "./syntax/go.ts";
import { python } from "./syntax/python.ts";
import { rust } from "./syntax/rust.ts";
import { javascript, typescript } from "./syntax/script.ts";
import type { FunctionDefinition, Syntax } from "./syntax/syntax.ts";
import { ancestorsOf, copyTree, field, partsOf, type SyntaxNode, textOf, walk } from "./syntax/tree.ts";
import { joinTokens, tokensOf } from "./tokens.ts";

const SYNTAXES: Record<string, Syntax> = { javascript, typescript, tsx: typescript, python, go, rust };

export const syntaxOf = (path: string): Syntax | undefined => SYNTAXES[languageOf(path)?.grammar ?? ""];

export interface SourceFunction extends FunctionDefinition {
  path: string;
  node: SyntaxNode;
  /** The names of the classes, modules and functions around it. */
  owners: string[];
  isNested: boolean;
  /** Whether a syntax error touches it. */
  isBroken: boolean;
  /** Its tokens, joined. */
  code: string;
  /** The same, without the named functions in it. */
  ownCode: string;
}

export interface ParsedFile {
  text: string;
  syntax: Syntax;
  root: SyntaxNode;
  tests: SyntaxNode[][];
  /** Neither module wrappers nor the anonymous functions inside another function are among these. */
  functions: SourceFunction[];
}

/** Gives nothing if the language has no grammar, or parsing takes too long. */
export async function parseFile(path: string, text: string, readTree: ReadTree): Promise<ParsedFile | undefined> {
  const syntax = syntaxOf(path);
  const root = await readTree({ path, text }, (tree) => copyTree(tree, text));
  if (!syntax || !root) return undefined;
  const tests = syntax.inlineTests?.(root) ?? [];
  return { text, syntax, root, tests, functions: findFunctions(path, root, syntax, new Set(tests.flat())) };
}

function findFunctions(path: string, root: SyntaxNode, syntax: Syntax, tests: Set<SyntaxNode>): SourceFunction[] {
  const found = new Map<SyntaxNode, Omit<SourceFunction, "code" | "ownCode">>();
  for (const node of walk(root, (node) => tests.has(node))) {
    const definition = syntax.definitionOf(node);
    if (!definition) continue;
    const ancestors = ancestorsOf(node);
    const isNested = ancestors.some((above) => found.has(above));
    if (isNested ? definition.isAnonymous : syntax.isWrapper?.(node)) continue;
    const owners = ancestors.reverse().flatMap((above) => {
      const outer = found.get(above);
      return (outer && !outer.isAnonymous ? outer.name : syntax.ownerName(above)) ?? [];
    });
    const isBroken = definition.nodes.some((part) => part.hasError) || ancestors.some(({ type }) => type === "ERROR");
    found.set(node, { ...definition, path, node, owners, isNested, isBroken });
  }

  const definitions = new Set([...found.values()].flatMap(({ nodes }) => nodes));
  return [...found.values()].map((one) => {
    const isInner = (node: SyntaxNode) => definitions.has(node) && !one.nodes.includes(node);
    const code = joinTokens(tokensOf(one.nodes, syntax));
    return { ...one, code, ownCode: joinTokens(tokensOf(one.nodes, syntax, isInner)) };
  });
}

/** The tokens of the whole file, without its inline tests. */
export function programTokens({ root, syntax, tests }: ParsedFile, isSkipped?: (node: SyntaxNode) => boolean) {
  const testNodes = new Set(tests.flat());
  return tokensOf(root.children, syntax, (node) => testNodes.has(node) || isSkipped?.(node) === true);
}

const EMPTY_BODY =
  /^(pass|\.\.\.|(return ?)?(null|None|undefined|nil|[Tt]rue|[Ff]alse|0|" "|\[ \])?|(throw|raise|todo|panic) [^\n]{0,200})$/;

export function isPlaceholder({ node, path }: SourceFunction): boolean {
  const [body, syntax] = [field(node, "body"), syntaxOf(path)];
  if (!body || !syntax || !/\b(TODO|FIXME)\b|\btodo!/.test(textOf(node))) return false;
  const tokens = tokensOf([body], syntax).filter(({ text }) => !/^([{};]|<\w+dent>)$/.test(text));
  return partsOf(body).length <= 1 && EMPTY_BODY.test(tokens.map(({ text }) => text).join(" "));
}

export const qualifiedName = ({ owners, name }: SourceFunction): string => [...owners, name].join(".");

/** The name that other code calls it by. */
export const shortName = ({ name }: SourceFunction): string => name.slice(name.lastIndexOf(".") + 1);
