import { Argument, InvalidArgumentError } from "commander";
import type { ZodType } from "zod";
import { BadInput } from "./exit.ts";

export const isId = (text: string): boolean => /^[\w-]{1,64}$/.test(text);

export function parseId(text: string): string {
  if (!isId(text)) throw new InvalidArgumentError("An id looks like r-4k7m2p; see `detritus list`.");
  return text;
}

export const idArgument = (): Argument =>
  new Argument("<id>", "the id of the work, or any unique prefix of it").argParser(parseId);

/** Checks input with the sidecar's own schema. `names` says what the user calls each field. */
export function checkInput<T>(schema: ZodType<T>, input: unknown, names: Record<string, string>): T {
  const checked = schema.safeParse(input);
  if (checked.success) return checked.data;
  const problems = checked.error.issues.map(({ path, message }) => {
    const field = String(path[0]);
    // The schemas' own messages continue a sentence; zod's begin one.
    return `${names[field] ?? field}${/^[a-z]/.test(message) ? "" : ":"} ${message}`;
  });
  throw new BadInput([...new Set(problems)].join("; "));
}

/** Collects the values of an option that may be given several times. */
export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];
