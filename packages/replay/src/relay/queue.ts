import { existsSync, linkSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { JsonObject } from "../scenario/scenario.ts";
import { UsageError } from "./usage-error.ts";

export interface Section {
  title: string;
  text: string;
}

/** What one request of a client adds to its conversation. */
export interface Request {
  number: number;
  sessionId: string;
  agent: string;
  tools: string[];
  sections: Section[];
}

export interface Answer {
  text: string | undefined;
  calls: { name: string; input: JsonObject }[];
}

/** A request is withdrawn when its client hangs up. */
export type Outcome = { kind: "answered"; answer: Answer } | { kind: "withdrawn" };

/** The requests and their outcomes, as files that the server and the commands share. They remain as the transcript. */
export class Queue {
  readonly #folder: string;

  constructor(trialFolder: string) {
    this.#folder = join(trialFolder, "requests");
    mkdirSync(this.#folder, { recursive: true });
  }

  fileOf(number: number, kind: "request" | "body" | "outcome" | "refused"): string {
    return join(this.#folder, `${number}.${kind}.json`);
  }

  /** `body` is the request as the client sent it. A request that comes with its outcome is never seen waiting. */
  add(request: Request, body: unknown, outcome?: Outcome): void {
    create(this.fileOf(request.number, "body"), body);
    if (outcome) this.settle(request.number, outcome);
    create(this.fileOf(request.number, "request"), request);
  }

  /** Only the first outcome counts. Returns whether this was it. */
  settle(number: number, outcome: Outcome): boolean {
    return create(this.fileOf(number, "outcome"), outcome);
  }

  get(number: number): Request | undefined {
    return read(this.fileOf(number, "request"));
  }

  /** For a number that the user gave. */
  require(number: number): Request {
    const request = this.get(number);
    if (!request) throw new UsageError(`There is no request ${number}. ${this.describeWaiting()}`);
    return request;
  }

  outcomeOf(number: number): Outcome | undefined {
    return read(this.fileOf(number, "outcome"));
  }

  /** Oldest first. */
  all(): Request[] {
    return this.#numbers().flatMap((number) => this.get(number) ?? []);
  }

  waiting(): Request[] {
    const open = this.#numbers().filter((number) => !existsSync(this.fileOf(number, "outcome")));
    return open.flatMap((number) => this.get(number) ?? []);
  }

  describeWaiting(): string {
    const listed = this.waiting().map(({ number, agent }) => `${number} from ${agent}`);
    return `Waiting: ${listed.join("; ") || "none"}.`;
  }

  #numbers(): number[] {
    const names = readdirSync(this.#folder).filter((name) => name.endsWith(".request.json"));
    return names.map((name) => Number.parseInt(name, 10)).sort((a, b) => a - b);
  }
}

const read = <T>(file: string): T | undefined =>
  existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;

/** The file appears whole or not at all, and never replaces another. */
function create(file: string, value: unknown): boolean {
  const draft = `${file}.${process.pid}.draft`;
  writeFileSync(draft, JSON.stringify(value));
  try {
    linkSync(draft, file);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  } finally {
    rmSync(draft);
  }
}
