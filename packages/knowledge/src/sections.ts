import { BadRequest } from "./bad-request.ts";
import type { Doc } from "./document.ts";

export interface Section {
  heading: string;
  level: number;
  /** From the heading to the next one of the same or a higher level. */
  text: string;
  /** Only what lies between the heading and the next one of any level. */
  ownText: string;
}

interface Heading {
  heading: string;
  level: number;
  line: number;
}

export function sectionsOf(doc: Doc): Section[] {
  const lines = doc.body.split("\n");
  const headings = headingsIn(lines);
  const between = (from: number, to?: Heading) => lines.slice(from, to?.line).join("\n").trim();
  return headings.map(({ heading, level, line }, index) => {
    const end = headings.find((other) => other.line > line && other.level <= level);
    return { heading, level, text: between(line, end), ownText: between(line + 1, headings[index + 1]) };
  });
}

/** The text above the first heading, which belongs to no section. */
export function preambleOf(doc: Doc): string {
  const lines = doc.body.split("\n");
  return lines.slice(0, headingsIn(lines)[0]?.line).join("\n").trim();
}

/** Takes a heading in any case, with or without its `#` marks, or a part that only one heading has. */
export function findSection(doc: Doc, wanted: string): Section {
  const sections = sectionsOf(doc);
  const key = plain(wanted);
  const partial = sections.filter(({ heading }) => plain(heading).includes(key));
  const found = partial.find(({ heading }) => plain(heading) === key) ?? (partial.length === 1 && partial[0]);
  if (found) return found;
  const headings = sections.map(({ heading }) => `"${heading}"`).join(", ") || "none";
  throw new BadRequest(`"${wanted}" does not name one section of ${doc.name}. Its sections: ${headings}.`);
}

function plain(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[\s#`*_-]+/g, " ")
    .trim();
}

function headingsIn(lines: string[]): Heading[] {
  const headings: Heading[] = [];
  let openFence: string | undefined;
  for (const [line, text] of lines.entries()) {
    const [, fence, info] = /^\s*(`{3,}(?!.*`)|~{3,})(.*)$/.exec(text) ?? [];
    if (openFence) {
      if (fence?.startsWith(openFence) && !info?.trim()) openFence = undefined;
    } else if (fence) {
      openFence = fence;
    } else {
      const [, marks, heading] = /^ {0,3}(#{1,6})\s+(\S.*?)(?:\s+#+)?\s*$/.exec(text) ?? [];
      if (marks && heading) headings.push({ heading, level: marks.length, line });
    }
  }
  return headings;
}
