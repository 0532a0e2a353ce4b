import { realpath } from "node:fs/promises";
import { z } from "zod";
import { BadRequest } from "../bad-request.ts";
import { LANGUAGE_NAMES } from "./languages.ts";
import type { ParserThread } from "./parser-thread.ts";
import { type CodeCaller, resolveScope } from "./scope.ts";
import { sourceFilesAt } from "./source-files.ts";
import type { CodeQuery } from "./worker-messages.ts";

const MAX_FILES = 30_000;
const MAX_FOCUS_TERMS = 50;
const DEFAULT_BUDGET = 2000;

const Scope = z.string().optional().describe("A folder; by default, everything");

export const OutlineInput = z.object({ path: z.string().min(1) });
export const MapInput = z.object({
  scope: Scope,
  focus: z
    .union([z.string(), z.array(z.string())])
    .optional()
    .describe("Names or paths to put first"),
  budget: z.number().min(100).max(50_000).optional().describe(`Tokens of answer; by default, ${DEFAULT_BUDGET}`),
});
export const GraphInput = z.object({
  symbol: z.string().trim().min(1).max(200).describe("name or Owner.name"),
  scope: Scope,
});

/** The code tools, for one caller. */
export class Code {
  constructor(
    private readonly thread: ParserThread,
    private readonly caller: CodeCaller,
  ) {}

  outline({ path }: z.infer<typeof OutlineInput>): Promise<string> {
    return this.#ask({ kind: "outline" }, path);
  }

  async map({ scope, focus = [], budget = DEFAULT_BUDGET }: z.infer<typeof MapInput>): Promise<string> {
    const terms = typeof focus === "string" ? focus.split(/[\s,]+/) : focus;
    if (terms.length > MAX_FOCUS_TERMS) throw new BadRequest(`A focus has at most ${MAX_FOCUS_TERMS} names or paths.`);
    return this.#ask({ kind: "map", focus: terms.filter(Boolean), budget }, scope);
  }

  graph({ symbol, scope }: z.infer<typeof GraphInput>): Promise<string> {
    return this.#ask({ kind: "graph", symbol }, scope);
  }

  async #ask(query: CodeQuery, scope: string | undefined): Promise<string> {
    const { cwd } = this.caller;
    const roots = await resolveScope(this.caller, scope);
    const paths = (await Promise.all(roots.map((root) => sourceFilesAt(root, this.caller)))).flat().sort();
    const where = scope || roots.join(", ");
    if (paths.length === 0) throw new BadRequest(`${where} has no ${LANGUAGE_NAMES} source that git does not ignore.`);
    if (paths.length > MAX_FILES) {
      throw new BadRequest(
        `${where} has ${paths.length} source files, and the limit is ${MAX_FILES}. Name a narrower scope.`,
      );
    }
    return this.thread.ask({ query, paths, cwd: await realpath(cwd) });
  }
}
