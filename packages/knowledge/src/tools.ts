import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { BadRequest } from "./bad-request.ts";
import { type Code, GraphInput, MapInput, OutlineInput } from "./code/code.ts";
import type { Doc } from "./document.ts";
import { kbGet, kbGetAll, kbList, kbSearch, kbSections } from "./kb.ts";
import { LessonQuery, type Lessons, PutInput } from "./lessons/lessons.ts";
import type { Library } from "./library.ts";

/** What the tools need for one caller. Each part is opened by the call that needs it. */
export interface Knowledge {
  library(): Library | Promise<Library>;
  code(): Code | Promise<Code>;
  lessons: Pick<Lessons, "put" | "search" | "get">;
  /** Called for each whole document that is returned. */
  onFetch?: (doc: Doc) => void;
}

const reading = <Input>(description: string, inputSchema: Input) => ({
  description,
  inputSchema,
  annotations: { readOnlyHint: true },
});

const GetInput = z.object({ names: z.array(z.string()), name: z.string(), section: z.string() }).partial();

// Built once, since a server is made for each HTTP request. The descriptions go out with every model request.
const tools = {
  kbList: reading("List the doctrine: how to plan, build and review.", undefined),
  kbGet: {
    ...reading("Read doctrine: several `names`, or one `name` or only its `section`.", GetInput),
    // Without this, claude replaces a result of over 25,000 tokens with an error or a file's name.
    _meta: { "anthropic/maxResultSizeChars": 500_000 },
  },
  kbSearch: reading("Search the doctrine.", z.object({ query: z.string() })),
  kbSections: reading("List a doctrine document's headings.", z.object({ name: z.string() })),
  codeOutline: reading("Signatures in a source file or folder.", OutlineInput),
  codeMap: reading("The most used source files, with their main definitions.", MapInput),
  codeGraph: reading("A symbol's definitions, callers, callees and implementers, matched by name.", GraphInput),
  skillPut: {
    description: "Save a lesson for later work; name its repo. Searchable once its run passes or the user confirms.",
    inputSchema: PutInput,
  },
  skillSearch: reading("Search the verified lessons of earlier work.", LessonQuery),
  skillGet: reading("Read a lesson.", z.object({ id: z.string() })),
};

/** What a tool throws reaches the caller as its error. */
export function registerKnowledgeTools(
  server: Pick<McpServer, "registerTool">,
  { library, code, lessons, onFetch }: Knowledge,
): void {
  server.registerTool("kb_list", tools.kbList, async () => reply(kbList(await library())));
  server.registerTool("kb_get", tools.kbGet, async (input) => reply(get(await library(), input, onFetch)));
  server.registerTool("kb_search", tools.kbSearch, async ({ query }) => reply(kbSearch(await library(), query)));
  server.registerTool("kb_sections", tools.kbSections, async ({ name }) => reply(kbSections(await library(), name)));

  server.registerTool("code_outline", tools.codeOutline, async (input) => reply(await (await code()).outline(input)));
  server.registerTool("code_map", tools.codeMap, async (input) => reply(await (await code()).map(input)));
  server.registerTool("code_graph", tools.codeGraph, async (input) => reply(await (await code()).graph(input)));

  server.registerTool("skill_put", tools.skillPut, async (input) => reply(await lessons.put(input)));
  server.registerTool("skill_search", tools.skillSearch, async (input) => reply(await lessons.search(input)));
  server.registerTool("skill_get", tools.skillGet, async ({ id }) => reply(await lessons.get(id)));
}

/** Some models fill in every field, so an empty one counts as absent. */
function get(library: Library, { names = [], name, section }: z.infer<typeof GetInput>, onFetch?: (doc: Doc) => void) {
  const [first, ...others] = new Set(name ? [name, ...names] : names);
  if (first === undefined) throw new BadRequest("Give `names` or `name`. kb_list shows the names.");
  if (others.length === 0) return kbGet(library, first, section, onFetch);
  if (section?.trim()) throw new BadRequest("`section` goes with one document only.");
  return kbGetAll(library, [first, ...others], onFetch);
}

function reply(text: string): CallToolResult {
  return { content: [{ type: "text", text }] };
}
