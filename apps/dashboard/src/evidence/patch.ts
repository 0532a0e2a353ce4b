export interface CodeLine {
  kind: "added" | "removed" | "context" | "hunk" | "cited";
  /** In the new file; for a removed line, in the old. */
  number?: number;
  text: string;
}

export interface ChangedFile {
  path: string;
  lines: CodeLine[];
}

/** The files of a git patch. One with no lines is binary, empty, or only renamed or given another mode. */
export function filesOf(patch: string): ChangedFile[] {
  return patch
    .split(/(?:^|\n)diff --git /)
    .slice(1)
    .map((section) => {
      const lines = section.split("\n");
      const firstHunk = lines.findIndex((line) => line.startsWith("@@ "));
      const [, path = ""] = / "?b\/(.*?)"?$/.exec(lines[0] ?? "") ?? [];
      return { path, lines: firstHunk < 0 ? [] : numbered(lines.slice(firstHunk)) };
    });
}

function numbered(lines: string[]): CodeLine[] {
  let before = 0;
  let after = 0;
  return lines.flatMap((line): CodeLine | [] => {
    const text = line.slice(1);
    switch (line[0]) {
      case "@": {
        const [, from, to] = /^@@ -(\d+)\S* \+(\d+)/.exec(line) ?? [];
        [before, after] = [Number(from), Number(to)];
        return { kind: "hunk", text: line };
      }
      case "+":
        return { kind: "added", number: after++, text };
      case "-":
        return { kind: "removed", number: before++, text };
      case " ":
        before++;
        return { kind: "context", number: after++, text };
      default:
        return [];
    }
  });
}
