import { lexer } from "marked";
import { excerpt } from "./strings.ts";

function escapeInline(text: string): string {
  return text
    .replace(/[\\`*~[\]]|(?<!\w)_|_(?!\w)/g, "\\$&")
    .replace(/&(?=#?\w+;)/g, "&amp;")
    .replaceAll("<", "&lt;");
}

/** Someone's text as one line of Markdown that formats nothing. Code spans stay. */
export function inline(text: string, limit = 2000): string {
  const parts = excerpt(text, limit)
    .replace(/\s+/g, " ")
    .trim()
    .split(/((?<!`)`[^`]+`(?!`))/);
  const line = parts.map((part, n) => (n % 2 === 1 ? part : escapeInline(part))).join("");
  return line.replace(/^[#>+=-]/, "\\$&");
}

const backticksAround = (text: string, least: number) =>
  "`".repeat((text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), least));

export function code(text: string): string {
  const line = text.replace(/\s+/g, " ");
  const fence = backticksAround(line, 1);
  return fence.length === 1 ? `\`${line}\`` : `${fence} ${line} ${fence}`;
}

export function fenced(text: string, limit: number): string {
  const kept = excerpt(text.trim(), limit);
  const fence = backticksAround(kept, 3);
  return `${fence}text\n${kept}\n${fence}`;
}

/** The fence of the code block that the text leaves open, if it does. */
export function openFenceOf(text: string): string | undefined {
  const last = lexer(`${text}\n\nend`).at(-1);
  return last?.type === "code" ? last.raw.match(/`{3,}|~{3,}/)?.[0] : undefined;
}

export function withFenceClosed(text: string): string {
  const fence = openFenceOf(text);
  return fence ? `${text}\n${fence}` : text;
}

/** As many whole lines as fit, and a line that says how many do not. */
function within(lines: string[], limit: number, saying: (count: number) => string): string {
  let room = limit;
  const kept = lines.filter((line) => {
    room -= line.length + 1;
    return room >= 0;
  });
  return [...kept, ...(kept.length < lines.length ? [saying(lines.length - kept.length)] : [])].join("\n");
}

export const bullets = (items: string[], limit = 8000): string =>
  within(
    items.map((item) => `- ${item}`),
    limit,
    (count) => `- … and ${count} more, cut for length.`,
  );

export function table(header: string[], rows: string[][], limit = 8000): string {
  const line = (cells: string[]) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  const lines = [header, header.map(() => "---"), ...rows].map(line);
  return within(lines, limit, (count) => `\n… and ${count} more rows, cut for length.`);
}

/** A heading with its non-empty parts, or nothing if all are empty. */
export function section(title: string, ...parts: (string | false | undefined)[]): string {
  const present = parts.filter(Boolean);
  return present.length > 0 ? [`## ${title}`, ...present].join("\n\n") : "";
}
