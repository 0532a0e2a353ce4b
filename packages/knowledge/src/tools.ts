import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import type { Doc } from "./document.ts";
import { kbGet, kbList, kbSearch, kbSections } from "./kb.ts";
import type { Library } from "./library.ts";

// Built once, since a server is made for each HTTP request. The descriptions go out with every model request.
const annotations = { readOnlyHint: true };
const LIST = { description: "List the doctrine documents.", annotations };
const GET = {
  description: "Read a doctrine document, or one section of it.",
  inputSchema: z.object({ name: z.string(), section: z.string().optional() }),
  annotations,
};
const SEARCH = { description: "Search the doctrine.", inputSchema: z.object({ query: z.string() }), annotations };
const SECTIONS = {
  description: "List a doctrine document's headings.",
  inputSchema: z.object({ name: z.string() }),
  annotations,
};

/** `onFetch` hears of each whole document that is handed out. What a tool throws reaches the caller as its error. */
export function registerKnowledgeTools(server: McpServer, library: Library, onFetch?: (doc: Doc) => void): void {
  server.registerTool("kb_list", LIST, () => reply(kbList(library)));
  server.registerTool("kb_get", GET, ({ name, section }) => reply(kbGet(library, name, section, onFetch)));
  server.registerTool("kb_search", SEARCH, ({ query }) => reply(kbSearch(library, query)));
  server.registerTool("kb_sections", SECTIONS, ({ name }) => reply(kbSections(library, name)));
}

function reply(text: string): CallToolResult {
  return { content: [{ type: "text", text }] };
}
