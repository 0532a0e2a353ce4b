import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Scenario } from "./scenario.ts";

export const SCENARIO_VARIABLE = "REPLAY_SCENARIO";

/** A scenario file and, in the folder beside it, the state that all processes playing it share. */
export class Stage {
  readonly folder: string;
  readonly logFile: string;
  readonly signals: string;

  constructor(readonly scenarioFile: string) {
    this.folder = `${scenarioFile}.state`;
    this.logFile = join(this.folder, "log.jsonl");
    this.signals = join(this.folder, "signals");
    mkdirSync(this.signals, { recursive: true });
  }

  static create(folder: string, scenario: Scenario): Stage {
    const stage = new Stage(join(folder, "scenario.json"));
    stage.setScenario(scenario);
    return stage;
  }

  scenario(): Scenario {
    return JSON.parse(readFileSync(this.scenarioFile, "utf8"));
  }

  setScenario(scenario: Scenario): void {
    writeWhole(this.scenarioFile, scenario);
  }

  /** Lets go of every agent that waits for this signal, now or later. */
  release(signal: string): void {
    writeFileSync(resolve(this.signals, signal), "");
  }

  isReleased(signal: string): boolean {
    return existsSync(resolve(this.signals, signal));
  }

  /** Takes one of `times` tickets. A holder that asks again keeps the one it has. */
  claim(name: string, times: number, holder?: string): boolean {
    mkdirSync(join(this.folder, "tickets"), { recursive: true });
    for (let number = 1; number <= times; number++) {
      const ticket = join(this.folder, "tickets", `${name}.${number}`);
      try {
        writeFileSync(ticket, holder ?? "", { flag: "wx" });
        return true;
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
        if (readFileSync(ticket, "utf8") === holder) return true;
      }
    }
    return false;
  }

  load<T>(kind: string, sessionId: string): T | undefined {
    const file = this.sessionFile(kind, sessionId);
    return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
  }

  save(kind: string, sessionId: string, value: unknown): void {
    writeWhole(this.sessionFile(kind, sessionId), value);
  }

  private sessionFile(kind: string, sessionId: string): string {
    return join(this.folder, "sessions", `${encodeURIComponent(sessionId)}.${kind}.json`);
  }
}

/** By rename, since tests kill writers at any moment. */
function writeWhole(file: string, value: unknown): void {
  const draft = `${file}.${process.pid}`;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(draft, JSON.stringify(value, null, 2));
  renameSync(draft, file);
}
