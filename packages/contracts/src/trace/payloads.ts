import { z } from "zod";

/** A payload is a field that can hold code or free text. `marked` makes it optional and labels it, and `omitted` drops it. */
export type Payloads = "marked" | "omitted";

/** Names of fields whose text is an id, a time, a hash, a path or a word from a short list. */
const plainName =
  /^(id|at|until|\w+(Ids?|At|Commit)|commit|heads|parents|hash|repo|url|path|worktree|touchedFiles|savedRef|deps|runs|prs|role|job|state|runtime|model|tool|code|surface|user|account|from|to)$/;

/** Any type that is not known to exclude text counts as text, so a new field is a payload until it is named as plain. */
function holdsText(schema: z.core.$ZodType): boolean {
  if (schema instanceof z.ZodArray || schema instanceof z.ZodOptional || schema instanceof z.ZodNullable) {
    return holdsText(schema.unwrap());
  }
  if (schema instanceof z.ZodDefault) return holdsText(schema.unwrap());
  if (schema instanceof z.ZodRecord) return holdsText(schema.keyType) || holdsText(schema.valueType);
  const textFreeTypes = [z.ZodNumber, z.ZodBoolean, z.ZodEnum, z.ZodLiteral, z.ZodObject, z.ZodDiscriminatedUnion];
  return !textFreeTypes.some((type) => schema instanceof type);
}

/**
 * The same shape, with each field that can hold source code or free text treated as a payload, at any depth.
 * Rules on a string's length or form are dropped, since taking a secret out may break them.
 */
export function withPayloads(object: z.ZodObject, payloads: Payloads, alsoPlain: string[] = []): z.ZodObject {
  const rebuild = (schema: z.core.$ZodType): z.ZodType => {
    if (schema instanceof z.ZodString) return z.string();
    if (schema instanceof z.ZodArray) return z.array(rebuild(schema.element));
    if (schema instanceof z.ZodOptional) return rebuild(schema.unwrap()).optional();
    if (schema instanceof z.ZodNullable) return rebuild(schema.unwrap()).nullable();
    if (schema instanceof z.ZodDefault) {
      const rebuilt = rebuild(schema.unwrap()).default(schema.def.defaultValue);
      return schema.description ? rebuilt.describe(schema.description) : rebuilt;
    }
    if (schema instanceof z.ZodObject) return withPayloads(schema, payloads, alsoPlain);
    if (schema instanceof z.ZodDiscriminatedUnion)
      return unionOf(schema.def.discriminator, schema.options.map(rebuild));
    return schema as z.ZodType;
  };
  const fields = Object.entries(object.shape).flatMap(([name, field]) => {
    const isPlain = !holdsText(field) || plainName.test(name) || alsoPlain.includes(name);
    if (isPlain) return [[name, rebuild(field)]];
    return payloads === "marked" ? [[name, rebuild(field).optional().meta({ "x-payload": true })]] : [];
  });
  return z.object(Object.fromEntries(fields));
}

export const unionOf = (discriminator: string, options: z.ZodType[]) =>
  z.discriminatedUnion(discriminator, options as [z.ZodObject]);
