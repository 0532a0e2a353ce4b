/** The `check` tool may wait a long time in its queue. */
export const TOOL_TIMEOUT_MS = 24 * 3_600_000;

/** A server's name as the runtimes have it in the names of its tools. codex refuses one with other characters. */
export const serverKeyOf = (name: string): string => name.replace(/[^\w-]/g, "_");

/** JSON can be nested deeper than it can be written out again. */
export function textOfInput(input: unknown): string {
  try {
    return JSON.stringify(input);
  } catch {
    return "[… nested too deeply to show …]";
  }
}
