export interface CodeLine {
  kind: "added" | "removed" | "context" | "hunk" | "cited";
  /** In the new file; for a removed line, in the old. */
  number?: number;
  text: string;
}
