import { setTimeout as sleep } from "node:timers/promises";
import type { Usage } from "../scenario/scenario.ts";
import { newCallId } from "../scenario/tool-calls.ts";
import type { Answer as ApiAnswer, ModelRequest } from "../scripted-model/model-server.ts";
import type { Outcome, Queue } from "./queue.ts";
import { agentOf, newMessagesOf, preambleOf } from "./request-sections.ts";

const POLL_MS = 50;
const CHARACTERS_A_TOKEN = 4;

/** An agent has only seconds to exit once it has reported or escalated, so its closing words wait for nobody. */
const CLOSING_WORDS: Outcome = { kind: "answered", answer: { text: "Done.", calls: [] } };

/** A model that puts each request in the queue, and replies with whatever is answered there. */
export class RelayModel {
  #count = 0;
  /** For each conversation, what its last answered request held. */
  readonly #answered = new Map<string, { preamble: string; tokens: number }>();

  constructor(private readonly queue: Queue) {}

  async answer({ client, sessionId, body, raw }: ModelRequest, hungUp: AbortSignal): Promise<ApiAnswer> {
    const number = ++this.#count;
    const preamble = preambleOf(body);
    const news = newMessagesOf(body);
    const now = { preamble: JSON.stringify(preamble), tokens: tokensIn([body.system, body.tools, body.messages]) };
    const before = this.#answered.get(sessionId);
    const isKnown = before?.preamble === now.preamble;
    const lastResult = news.findLastIndex(({ isResult }) => isResult);
    const isPromptedAgain = news.slice(lastResult + 1).some(({ text }) => text.includes("<brief>"));
    const isOver = !isPromptedAgain && news.some(({ isClosing }) => isClosing);
    const sections = [...(isKnown ? [] : preamble), ...news.map(({ title, text }) => ({ title, text }))];
    const tools = body.tools.map(({ name }) => name);
    this.queue.add(
      { number, sessionId, agent: agentOf(body, client), tools, sections },
      raw,
      isOver ? CLOSING_WORDS : undefined,
    );

    const outcome = await this.#outcomeOf(number, hungUp);
    if (outcome.kind === "withdrawn") return { kind: "silence" };
    if (body.tools.length > 0) this.#answered.set(sessionId, now);
    const calls = outcome.answer.calls.map((call) => ({ id: newCallId(), ...call }));
    const cacheRead = isKnown ? Math.min(before.tokens, now.tokens) : 0;
    const usage: Usage = { input: 0, cacheRead, cacheWrite: now.tokens - cacheRead, output: tokensIn(outcome.answer) };
    return { kind: "reply", reply: { text: outcome.answer.text, calls, usage } };
  }

  async #outcomeOf(number: number, hungUp: AbortSignal): Promise<Outcome> {
    for (;;) {
      if (hungUp.aborted) this.queue.settle(number, { kind: "withdrawn" });
      const outcome = this.queue.outcomeOf(number);
      if (outcome) return outcome;
      await sleep(POLL_MS);
    }
  }
}

const tokensIn = (value: object) => Math.ceil(JSON.stringify(value).length / CHARACTERS_A_TOKEN);
