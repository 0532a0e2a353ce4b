import type { AgentObserver } from "../runtime.ts";

/**
 * Ends an agent's process between two turns, once its brief is out of date. The runner then continues the conversation
 * with a new brief, as after a restart, which every runtime can do. A tool call that is under way is left to finish.
 */
export class Interrupter {
  #openCalls = 0;
  #isDue = false;

  constructor(
    private readonly endProcess: () => void,
    /** Called when the last tool call of a turn has its result, so the next reply is yet to be paid for. */
    private readonly onTurnEnd: () => void,
  ) {}

  /** The same observer, through which this follows the agent's tool calls. */
  watching(observer: AgentObserver): AgentObserver {
    const output: AgentObserver["output"] = (event) => {
      observer.output(event);
      if (event.kind === "agent.tool-call") this.#openCalls++;
      if (event.kind === "agent.tool-result") this.#openCalls--;
      this.#endIfBetweenTurns();
      if (event.kind === "agent.tool-result" && this.#openCalls <= 0) this.onTurnEnd();
    };
    return { ...observer, output };
  }

  interrupt(): void {
    this.#isDue = true;
    this.#endIfBetweenTurns();
  }

  #endIfBetweenTurns(): void {
    if (this.#isDue && this.#openCalls <= 0) this.endProcess();
  }
}
