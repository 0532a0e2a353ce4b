import { traceJsonSchema } from "@candyland/contracts";
import { apiReference } from "./api-reference.ts";
import { cliReference } from "./cli-reference.ts";
import { openApiDocument } from "./openapi.ts";
import { slashCommandFiles } from "./slash-commands.ts";

const jsonFile = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

/** The text of each generated file as it should be, by its path in the repository. */
export const generatedFiles: Record<string, string> = {
  ...slashCommandFiles(),
  "docs/cli-reference.md": await cliReference(),
  "docs/api-reference.md": apiReference(),
  "docs/openapi.json": jsonFile(openApiDocument()),
  "docs/trace.schema.json": jsonFile(traceJsonSchema()),
};
