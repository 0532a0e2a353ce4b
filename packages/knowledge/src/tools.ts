import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import type { Doc } from "./document.ts";
import type { Library } from "./library.ts";
import type { Hit } from "./search.ts";
import { findSection, sectionsOf } from "./sections.ts";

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
  server.registerTool("kb_list", LIST, () => {
    const lines = library.list().map((doc) => `${doc.name}: ${doc.description}`);
    return reply(lines.join("\n") || "There are no documents.");
  });

  server.registerTool("kb_get", GET, ({ name, section }) => {
    const doc = library.get(name);
    if (section?.trim()) return reply(findSection(doc, section).text);
    onFetch?.(doc);
    return reply(doc.body);
  });

  server.registerTool("kb_search", SEARCH, ({ query }) => {
    const hits = library.search(query).map(describeHit);
    return reply(hits.join("\n\n") || "Nothing matches. Try other words, or kb_list.");
  });

  server.registerTool("kb_sections", SECTIONS, ({ name }) => {
    const doc = library.get(name);
    const lines = sectionsOf(doc).map(({ level, heading }) => `${"#".repeat(level)} ${heading}`);
    return reply(lines.join("\n") || `${doc.name} has no headings.`);
  });
}

function describeHit({ name, section, excerpt }: Hit): string {
  return `${section ? `${name} > ${section}` : name}\n${excerpt}`;
}

function reply(text: string): CallToolResult {
  return { content: [{ type: "text", text }] };
}
