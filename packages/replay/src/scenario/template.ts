import { valueAt } from "./brief.ts";
import type { Json, JsonObject } from "./scenario.ts";

const PLACEHOLDER = /\{\{([\w.]+)\}\}/g;
const ONLY_A_PLACEHOLDER = /^\{\{([\w.]+)\}\}$/;

/**
 * Replaces each `{{path}}`, in keys too. A string that is only a placeholder becomes the value itself, and
 * `{ $each: path, ...shape }` becomes a list with one shape for each `{{item}}`.
 */
export function fill(template: Json, values: JsonObject): Json {
  if (typeof template === "string") {
    const path = ONLY_A_PLACEHOLDER.exec(template)?.[1];
    return path ? required(values, path) : fillText(template, values);
  }
  if (template === null || typeof template !== "object") return template;
  if (Array.isArray(template)) return template.map((entry) => fill(entry, values));

  const { $each, ...shape } = template;
  if (typeof $each === "string") {
    const items = required(values, $each);
    if (!Array.isArray(items)) throw new Error(`"${$each}" is not a list in the brief.`);
    return items.map((item) => fill(shape, { ...values, item }));
  }
  return Object.fromEntries(Object.entries(shape).map(([key, value]) => [fillText(key, values), fill(value, values)]));
}

export function asText(value: Json): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

function fillText(text: string, values: JsonObject): string {
  return text.replace(PLACEHOLDER, (_, path: string) => asText(required(values, path)));
}

function required(values: JsonObject, path: string): Json {
  const value = valueAt(values, path);
  if (value === undefined) throw new Error(`The brief has no "${path}".`);
  return value;
}
