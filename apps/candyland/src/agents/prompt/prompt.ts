import { createHmac } from "node:crypto";
import type { Brief } from "@candyland/contracts";
import type { Store } from "../../store/store.ts";
import type { AgentRow } from "../../store/tables/agents.ts";
import type { AgentObserver } from "../runtime.ts";

const LONG_TEXT = 100;

const FIRST = "This is your brief.";
const WHOLE_AGAIN =
  "Go on from where you were. Any edits of yours are kept. This is your whole brief as it stands now; read its " +
  "feedback, and any `told`. Fetch any of its `doctrine` whose full text you no longer have.";
const UPDATE =
  "Go on from where you were. Any edits of yours are kept. Your brief stands, except for any fields below: each " +
  "replaces the old one, null removes it, and `moreFeedback` adds to `feedback`. brief_get gives the whole of it.";

type Digests = NonNullable<AgentRow["seenFields"]>;

/**
 * The message that starts one process of an agent. A conversation that already holds a brief gets only what has changed.
 * The agent's row has a digest of each field that the conversation is known to hold, and any other field is sent.
 */
export class Prompt {
  readonly #digests: Digests;
  readonly #seen: Digests | null;

  constructor(
    private readonly store: Store,
    private readonly agent: AgentRow,
    private readonly brief: Brief,
  ) {
    const fields = Object.entries(brief).filter(([, value]) => value !== undefined);
    this.#digests = Object.fromEntries(fields.map(([field, value]) => [field, this.#digestOf(value)]));
    const isSameJob = agent.seenFields?.job === this.#digests.job;
    this.#seen = agent.conversation !== null && isSameJob ? agent.seenFields : null;
  }

  get text(): string {
    if (this.#seen) return this.#message(UPDATE, this.#changesSince(this.#seen));
    return this.#message(this.agent.conversation === null ? FIRST : WHOLE_AGAIN, this.brief);
  }

  /**
   * Call this before the process starts. Only a tool call shows that the model got the message, so until one comes, a
   * field that it changes may have either value in the conversation, and would be sent again.
   */
  watching(observer: Omit<AgentObserver, "compacted">): AgentObserver {
    const { store, agent } = this;
    const save = (seenFields: Digests | null) => store.agents.update(agent.id, { seenFields });
    if (agent.seenFields) save(this.#seen && this.#agreedWith(this.#seen));
    let isSettled = false;
    const settle = (seenFields: Digests | null) => {
      isSettled = true;
      store.transactions.defer(() => save(seenFields));
    };
    return {
      ...observer,
      output: (event) => {
        if (event.kind === "agent.tool-call" && !isSettled) settle(this.#digests);
        observer.output(event);
      },
      compacted: () => settle(null),
    };
  }

  #changedFields(seen: Digests): string[] {
    return Object.keys({ ...this.#digests, ...seen }).filter((field) => seen[field] !== this.#digests[field]);
  }

  #agreedWith(seen: Digests): Digests {
    return { ...seen, ...Object.fromEntries(this.#changedFields(seen).map((field) => [field, "unknown"])) };
  }

  #changesSince(seen: Digests): object {
    const { brief } = this;
    const changes = Object.fromEntries(this.#changedFields(seen).map((field) => [field, brief[field] ?? null]));
    const known = brief.feedback.findIndex((_, end) => this.#digestOf(brief.feedback.slice(0, end)) === seen.feedback);
    return {
      ...changes,
      ...(known > 0 && { feedback: undefined, moreFeedback: brief.feedback.slice(known) }),
      // The user's words are short, and must not depend on what a program saved before the machine went down.
      ...(brief.told && { told: brief.told }),
    };
  }

  /** Salted, since a field may hold a secret. */
  #digestOf(value: unknown): string {
    return createHmac("sha256", this.agent.workId).update(JSON.stringify(value)).digest("base64url").slice(0, 12);
  }

  #message(opening: string, fields: object): string {
    // Escaped, so that no text inside can close the tag, or start a line and be taken for a command.
    const json = JSON.stringify(fields, withoutRepeats(this.brief)).replace(/<(?=\/?brief)/gi, "\\u003c");
    return `${opening}\n<brief>\n${json}\n</brief>\n`;
  }
}

/** A JSON replacer that sends a long text only once. The intent, the work's instruction and the task's are often the same. */
function withoutRepeats({ intent, instruction, task }: Brief) {
  return function (this: unknown, key: string, value: unknown) {
    if (key !== "instruction" || typeof value !== "string" || value.length <= LONG_TEXT) return value;
    if (value === intent) return "The same text as intent.";
    return this === task && value === instruction ? "The same text as the brief's instruction." : value;
  };
}
