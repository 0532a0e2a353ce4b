import { z } from "zod";

type Schema = z.core.JSONSchema.JSONSchema;

/** No honest input comes near a bound of this size, and the tool's refusal names any that is crossed. */
const DISTANT_BOUND = 200;
const BOUNDS = ["maximum", "maxLength", "maxItems"] as const;

/** A tool's JSON Schema without what tells a model nothing. The input is still checked against all of `input`. */
export function shortSchemaOf(input: z.ZodType): Schema {
  const explained = new Set<string>();
  const shorten = (schema: Schema, field = ""): Schema => {
    const { $schema, additionalProperties, minLength, description, properties, items, anyOf, ...rest } = merged(schema);
    if (rest.minimum === 0) delete rest.minimum;
    for (const bound of BOUNDS) if ((rest[bound] ?? 0) >= DISTANT_BOUND) delete rest[bound];
    // A field that recurs, such as `repo`, is explained where it first appears.
    const isNew = description !== undefined && !explained.has(`${field}:${description}`);
    explained.add(`${field}:${description}`);
    const fields = Object.entries(properties ?? {}).map(([name, value]) => [name, shorten(value as Schema, name)]);
    return {
      ...rest,
      ...(isNew && { description }),
      ...(properties && { properties: Object.fromEntries(fields) }),
      ...(items && { items: shorten(items as Schema) }),
      ...(anyOf && { anyOf: anyOf.map((option) => shorten(option)) }),
    };
  };
  return shorten(z.toJSONSchema(input, { io: "input", target: "draft-7" }));
}

/** Objects that differ by their `kind` become one, whose description gives each kind's fields. */
function merged(schema: Schema): Schema {
  const { oneOf, ...rest } = schema;
  const kindOf = ({ properties }: Schema) => (properties?.kind as Schema | undefined)?.const;
  if (!oneOf?.every(kindOf)) return schema;
  const explain = (option: Schema) =>
    `${kindOf(option)} (${option.required?.filter((name) => name !== "kind").join(", ")}): ${option.description}.`;
  const kind = { type: "string", enum: oneOf.map(kindOf), description: oneOf.map(explain).join(" ") };
  const properties = Object.assign({}, ...oneOf.map((option) => option.properties), { kind });
  return { ...rest, type: "object", properties, required: ["kind"] };
}
