import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { scratchFleet } from "../fixtures/scratch-fleet.ts";

const SEED = Number(process.env.GRANTS_SEED ?? 1);
const RUNS = Number(process.env.GRANTS_RUNS ?? 150);
const USD_PER_TOKEN = 0.000_013;
const MOST_ROUNDS = 500;

const job = fc.record({ purpose: fc.constantFrom("new-work", "finishing"), replies: fc.integer({ min: 1, max: 30 }) });
const jobs = fc.array(job, { minLength: 1, maxLength: 2 });
const faults = ["lose-answer", "delay-grant", "restart-worker", "restart-sidecar", "supersede", "vanish", "sleep"];
const kind = fc.oneof(
  { weight: 8, arbitrary: fc.constant("act") },
  { weight: 4, arbitrary: fc.constant("sync") },
  { weight: 2, arbitrary: fc.constantFrom(...faults, "deliver-late", "return") },
);
const story = fc.record({
  cap: fc.oneof(fc.integer({ min: 1, max: 300 }), fc.integer({ min: 300, max: 5000 })),
  isInDollars: fc.boolean(),
  reply: fc.integer({ min: 1, max: 200 }),
  lead: jobs,
  runs: fc.array(jobs, { minLength: 1, maxLength: 4 }),
  events: fc.array(fc.tuple(kind, fc.nat(99)), { maxLength: 250, size: "max" }),
});

/** A quest whose lead and runs follow the runner's rules, one reply at a time. */
class Simulation {
  spent = 0;
  /** Agents that have started on a machine which has not yet reported all that it spent. */
  #unsettled = new Set();
  #mostUnsettled = 0;
  #late = [];
  #lost = [];

  constructor(fleet, { cap, isInDollars, reply, lead, runs }) {
    Object.assign(this, { fleet, reply });
    const caps = isInDollars ? { tokenCap: 1e9, costCap: cap * USD_PER_TOKEN } : { tokenCap: cap };
    this.quest = fleet.addWork({ kind: "quest", ...caps });
    this.agents = lead.map((job) => ({ ...job, machine: fleet.sidecar, work: this.quest }));
    this.workers = runs.map((jobs) => this.#place(fleet.addWork({ questId: this.quest.id, tokenCap: 1e9 }), jobs));
  }

  /** One reply for each agent that can have been spending unseen at one time. */
  get tolerance() {
    return this.#mostUnsettled * this.reply;
  }

  #place(run, jobs) {
    const machine = this.fleet.place(run);
    machine.accept(machine.grant());
    this.agents.push(...jobs.map(({ purpose, replies }) => ({ purpose, replies, machine, work: machine.work })));
    return machine;
  }

  #on = (machine) => this.agents.filter((agent) => agent.machine === machine);

  async act(agent) {
    const { machine, work, purpose } = agent;
    const { budget } = machine;
    if (budget.capOnContinuing(work, purpose)) return this.#end(agent);
    agent.request ??= machine.request(work);
    if (!agent.request.isRunning) {
      const isQueued =
        budget.serialScopes(work).length > 0 && this.#on(machine).some((each) => each.request?.isRunning);
      agent.request.isRunning = !isQueued && !budget.shortage(work, purpose, "start");
      if (agent.request.isRunning) this.#unsettled.add(agent);
      this.#mostUnsettled = Math.max(this.#mostUnsettled, this.#unsettled.size);
      return;
    }
    machine.spend(work, this.reply, this.reply * USD_PER_TOKEN);
    this.spent += this.reply;
    if (--agent.replies === 0) await this.#end(agent);
    else if (budget.shortage(work, purpose, "continue")) await this.#interrupt(agent);
  }

  async #interrupt(agent) {
    await agent.request?.end();
    agent.request = undefined;
  }

  async #end(agent) {
    await this.#interrupt(agent);
    this.agents = this.agents.filter((other) => other !== agent);
  }

  async #restart(machine) {
    for (const agent of this.#on(machine)) await this.#interrupt(agent);
    machine.restart();
  }

  #close(worker) {
    worker.report();
    worker.setState("closed");
    for (const agent of this.#unsettled) if (agent.machine === worker) this.#unsettled.delete(agent);
  }

  sync(worker) {
    worker.sync();
    if (this.#on(worker).length > 0) return;
    this.#close(worker);
    this.workers = this.workers.filter((other) => other !== worker);
  }

  async happen(kind, number) {
    const pick = (list) => list[number % list.length];
    const worker = pick(this.workers);
    if (kind === "act" && this.agents.length > 0) await this.act(pick(this.agents));
    if (kind === "restart-sidecar") {
      // Its connections end with it.
      this.#late = [];
      await this.#restart(this.fleet.sidecar);
    }
    if (kind === "sleep") vi.advanceTimersByTime(number * 10_000);
    if (kind === "deliver-late") pick(this.#late)?.();
    if (kind === "return" && this.#lost.length > 0) {
      const returned = this.#lost.shift();
      for (const agent of this.#on(returned)) await this.#end(agent);
      this.#close(returned);
    }
    if (!worker) return;
    if (kind === "sync") this.sync(worker);
    if (kind === "lose-answer") worker.accept(worker.grant());
    if (kind === "delay-grant") this.#late.push(worker.accept.bind(worker, worker.grant()));
    if (kind === "restart-worker") await this.#restart(worker);
    if (kind === "supersede" || kind === "vanish") this.workers = this.workers.filter((other) => other !== worker);
    if (kind === "supersede") {
      worker.setState("superseded");
      this.#lost.push(worker);
      this.workers.push(this.#place(worker.run, this.#on(worker)));
    }
  }

  /** Lets everything that is within reach go on. Returns the agents that never end. */
  async finish() {
    const inReach = () => this.agents.filter(({ machine }) => [this.fleet.sidecar, ...this.workers].includes(machine));
    for (let round = 0; round < MOST_ROUNDS && inReach().length + this.workers.length > 0; round++) {
      for (const agent of [...this.agents]) await this.act(agent);
      for (const worker of [...this.workers]) this.sync(worker);
      vi.advanceTimersByTime(10_000);
    }
    return inReach().map(({ purpose, replies }) => ({ purpose, replies }));
  }
}

test("whatever is lost or restarted, a cap holds to within one reply for each agent, and work ends", async () => {
  const fleet = scratchFleet();
  const property = fc.asyncProperty(story, async (story) => {
    fleet.forgetCopies();
    fleet.sqlite.exec("update placements set state = 'closed'");
    fleet.sidecar.restart();
    const simulation = new Simulation(fleet, story);
    for (const [kind, number] of story.events) await simulation.happen(kind, number);

    expect(await simulation.finish()).toEqual([]);
    expect(simulation.spent).toBeLessThanOrEqual(story.cap + simulation.tolerance);
  });
  await fc.assert(property, { seed: SEED, numRuns: RUNS });
});
