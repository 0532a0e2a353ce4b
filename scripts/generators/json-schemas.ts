import * as contracts from "@candyland/contracts";
import { z } from "zod";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

const COMPONENTS = "#/components/schemas/";

const deservesName = (value: unknown): value is z.ZodType =>
  value instanceof z.ZodObject || value instanceof z.ZodDiscriminatedUnion || value === contracts.Status;

/** A schema goes by the name under which the contracts export it. */
const names = new Map<z.ZodType, string>(
  Object.entries<unknown>(contracts).flatMap(([name, value]) => (deservesName(value) ? [[value, name]] : [])),
);

export const nameOf = (schema: z.ZodType): string | undefined => names.get(schema);
export const nameIn = (reference: string): string => reference.replace(COMPONENTS, "");

/** zod also spells out a format such as `date-time`, as a pattern of hundreds of characters. */
function preferFormat({ jsonSchema }: { jsonSchema: JsonSchema }): void {
  if (jsonSchema.format) delete jsonSchema.pattern;
}

/** The named schemas inside it are references. As `input`, objects stay open to the fields of a later release. */
function jsonSchemaOf(schema: z.ZodType, io: "input" | "output" = "input"): JsonSchema {
  const id = nameOf(schema) ?? "unnamed";
  const registry = z.registry<{ id: string }>();
  for (const [each, name] of new Map(names).set(schema, id)) registry.add(each, { id: name });
  const { schemas } = z.toJSONSchema(registry, { io, uri: (name) => COMPONENTS + name, override: preferFormat });
  const { $id, $schema, ...own } = schemas[id] ?? {};
  return own;
}

export const referenceOrSchemaOf = (schema: z.ZodType): JsonSchema =>
  names.has(schema) ? { $ref: COMPONENTS + nameOf(schema) } : jsonSchemaOf(schema);

/** Every named schema that `json` refers to, directly or not, in the order of their names. */
export function schemasReachedFrom(json: unknown): Record<string, JsonSchema> {
  const reached = new Map<string, JsonSchema>();
  const unread = [json];
  while (unread.length > 0) {
    const text = JSON.stringify(unread.pop());
    for (const [schema, name] of names) {
      if (reached.has(name) || !text.includes(`"${COMPONENTS}${name}"`)) continue;
      reached.set(name, jsonSchemaOf(schema));
      unread.push(reached.get(name));
    }
  }
  return Object.fromEntries([...reached].sort(([a], [b]) => a.localeCompare(b, "en")));
}

export interface Field {
  name: string;
  required: boolean;
  schema: JsonSchema;
}

export function fieldsOf({ properties = {}, required = [] }: JsonSchema): Field[] {
  return Object.entries(properties as Record<string, JsonSchema>).map(([name, schema]) => ({
    name,
    required: required.includes(name) && schema.default === undefined,
    schema,
  }));
}

/** A URL carries only text, so the type of a parameter is what its text is parsed into. */
export const parametersOf = (schema: z.ZodType): Field[] => fieldsOf(jsonSchemaOf(schema, "output"));
