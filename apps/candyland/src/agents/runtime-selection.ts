import { createHash } from "node:crypto";
import type { Role } from "@candyland/contracts";
import { type ChosenRuntime, fallbackOf, runtimeOfRole } from "../config/settings/runtime-choice.ts";
import type { RateLimits } from "../engine/rate-limits.ts";
import type { AgentRow } from "../store/tables/agents.ts";
import type { RateLimitHold } from "../store/tables/rate-limits.ts";
import type { AgentContext } from "./assignment.ts";
import type { AgentRuntime, Runtimes } from "./runtime.ts";
import { runtimeNamed } from "./runtime-lookup.ts";

/** Enough to tell a user's accounts apart, and too little to confirm a guess of a key. */
const DIGEST_CHARACTERS = 6;

/** What one process of an agent runs on. */
export interface Selected {
  runtime: AgentRuntime;
  model: string | undefined;
  /** The runtime's name and a digest of the login. A usage limit holds all agents that share it. */
  account: string;
  isFallback: boolean;
}

/** Chooses between a role's own runtime and the fallback, for each process of one agent. */
export class RuntimeSelection {
  readonly #own: Selected;
  #fallback: Selected | undefined;

  constructor(
    private readonly deps: { runtimes: Runtimes; rateLimits: RateLimits },
    { settings, env }: AgentContext,
    role: Role,
  ) {
    const resolve = ({ runtime: name, model }: ChosenRuntime, isFallback: boolean): Selected => {
      const runtime = runtimeNamed(deps.runtimes, name, settings);
      const digest = createHash("sha256")
        .update(runtime.accountOf(settings, env, model))
        .digest("hex");
      return { runtime, model, account: `${name}:${digest.slice(0, DIGEST_CHARACTERS)}`, isFallback };
    };
    const fallback = fallbackOf(settings);
    this.#own = resolve(runtimeOfRole(role, settings), false);
    this.#fallback = fallback && resolve(fallback, true);
  }

  /** Undefined while all that the agent may use is held. */
  available(agent: AgentRow | undefined): Selected | undefined {
    return this.#candidates(agent).find(({ account }) => !this.deps.rateLimits.holdOn(account));
  }

  /** The hold that ends first, if the agent has to wait. */
  hold(agent: AgentRow | undefined): RateLimitHold | undefined {
    if (this.available(agent)) return undefined;
    const holds = this.#candidates(agent).flatMap(({ account }) => this.deps.rateLimits.holdOn(account) ?? []);
    return holds.sort((a, b) => a.until - b.until)[0];
  }

  /** The agent then waits for its own runtime. */
  giveUpFallback(): void {
    this.#fallback = undefined;
  }

  /** An agent that has moved to the fallback stays with its conversation. An outage is too short to be worth a move. */
  #candidates(agent: AgentRow | undefined): Selected[] {
    const [own, fallback] = [this.#own, this.#fallback];
    if (!fallback) return [own];
    if (agent && agent.runtime !== own.runtime.name) return [fallback, own];
    return this.deps.rateLimits.holdOn(own.account)?.reason.code === "usage-limit" ? [own, fallback] : [own];
  }
}
