export type Question =
  { kind: "outline" } | { kind: "map"; focus: string[]; budget: number } | { kind: "graph"; symbol: string };

/** What the worker is sent. It answers with the text for the caller. */
export interface Job {
  question: Question;
  /** Absolute, under folders with no link in their paths. */
  paths: string[];
  cwd: string;
}

export interface WorkerFolders {
  grammars: string;
  cache: string;
}
