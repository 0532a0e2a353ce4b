export type { Doc } from "./document.ts";
export { type Library, openLibrary } from "./library.ts";
export { registerKnowledgeTools } from "./tools.ts";
