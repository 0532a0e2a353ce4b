export type Json = string | number | boolean | null | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

/**
 * What agents do, as plain data. In any step or report, `{{path}}` stands for that part of the agent's brief, and
 * `{ $each: "findings", key: "{{item.key}}" }` for a list with one such entry for each of the brief's findings.
 */
export interface Scenario {
  /** The first rule that matches a brief is used. */
  rules: Rule[];
  usage?: Partial<Usage>;
  /** What the scripted agent answers to `--version` and `auth status`. */
  version?: string;
  loggedIn?: boolean;
}

export interface Rule {
  job: string | string[];
  /** Paths into the brief, with what each must equal or, for prose, contain. */
  when?: Record<string, string | number | boolean | null>;
  /** Matches only the first so many briefs. */
  times?: number;
  steps?: Step[];
  /** `false` leaves out the fetching of doctrine that comes before the steps. */
  doctrine?: boolean;
  /** The report that follows the steps; `false` for none. By default the job's own, unless a step reports. */
  report?: JsonObject | false;
  usage?: Partial<Usage>;
}

/** A resumed conversation goes on at the step that it had reached, so a fault without `times` happens again. */
export type Step = (ToolStep | { say: string } | Pause | Fault | Raw) & {
  /** Runs only the first so many times, counted across processes, and is skipped afterwards. */
  times?: number;
  usage?: Partial<Usage>;
  /** The reply first thinks for this long, and its output tokens come bit by bit meanwhile. */
  thinkMs?: number;
};

export type ToolStep = (
  | { write: Record<string, string> }
  | { bash: string }
  | { call: string; with?: JsonObject }
  | { report: JsonObject }
  | { escalate: { kind: string; question: string } }
) & {
  say?: string;
  /** Calls the tool although the agent was not given it, which is otherwise a fault of the scenario. */
  unoffered?: boolean;
};

/** `waitFor` ends on `world.release(name)` or `touch {{signals}}/name`. An absolute path waits for that file. */
export type Pause = { waitFor: string } | { sleep: number };

/** The real clients can meet these and "silence", through the scripted model. The other faults need a scripted agent. */
export type ApiFault =
  | {
      fault: "usage-limit";
      /** "api" and "429" are as recorded from the real `claude`, and the others are imitated. In process, only "event" states the reset. */
      wording?: "event" | "unix" | "clock" | "api" | "429";
      resetsInSeconds?: number;
      text?: string;
      exitCode?: number;
    }
  | { fault: "outage"; status?: 500 | 529 }
  | { fault: "logged-out" | "no-credit" | "prompt-too-long" };

export type Fault =
  | ApiFault
  | { fault: "max-turns" | "silence" | "hang" }
  | { fault: "crash"; exitCode?: number; stderr?: string }
  | { fault: "mcp-failed"; server?: string };

/** Bytes for the stdout of an agent process. */
export type Raw =
  | { raw: "line"; text: string }
  | { raw: "long-line"; bytes: number }
  | { raw: "split-character"; text: string }
  | { raw: "flood"; count: number };

/** The tokens of one reply. */
export interface Usage {
  input: number;
  output: number;
  cacheWrite: number;
  cacheRead: number;
}
