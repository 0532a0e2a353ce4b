export { BadRequest } from "./bad-request.ts";
export type { Doc } from "./document.ts";
export { kbGet, kbList, kbSearch, kbSections } from "./kb.ts";
export { type Library, openLibrary } from "./library.ts";
export { registerKnowledgeTools } from "./tools.ts";
