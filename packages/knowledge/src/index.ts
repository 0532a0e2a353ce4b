export { BadRequest } from "./bad-request.ts";
export { GraphInput, MapInput, OutlineInput } from "./code/code.ts";
export type { Doc } from "./document.ts";
export { type Installation, openInstallation } from "./installation.ts";
export { kbGet, kbList, kbSearch, kbSections } from "./kb.ts";
export { LessonQuery, PutInput } from "./lessons/lessons.ts";
export { type Library, openLibrary } from "./library.ts";
export { optionalShelfIn, REPO_DOCTRINE, type Shelf } from "./shelf.ts";
export { type Knowledge, registerKnowledgeTools } from "./tools.ts";
