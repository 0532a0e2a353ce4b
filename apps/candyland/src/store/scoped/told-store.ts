import { Brief, type Told } from "@candyland/contracts";
import type { Store } from "../store.ts";
import type { WorkRow } from "../tables/work.ts";

const ShownWords = Brief.pick({ told: true });

/** What the user has said to one piece of work since its launch. `heard` is always a count of those messages. */
export class ToldStore {
  constructor(
    private readonly store: Store,
    private readonly work: WorkRow,
  ) {}

  all(): Told[] {
    return this.store.told.of(this.work);
  }

  hasMoreThan(heard: number): boolean {
    return this.all().length > heard;
  }

  /** How many messages the agent's last brief held. */
  heardBy(agentId: string): number {
    return ShownWords.parse(this.store.agents.get(agentId).brief).told?.length ?? 0;
  }

  /** Whether any agent of this work has been shown the newest message, if there is one. */
  wasHeard(): boolean {
    const { length } = this.all();
    return (
      length === 0 ||
      this.store.agents
        .ofWork(this.work.id)
        .toReversed()
        .some(({ id }) => this.heardBy(id) === length)
    );
  }

  dueReworks() {
    return this.store.told.dueReworks(this.work.id);
  }

  markReworked(reworks: { id: number }[]): void {
    this.store.told.markReworked(reworks.map(({ id }) => id));
  }

  /**
   * Has `tell` refuse this work, unless more than `heard` has been said already. Returns whether it did. Nothing can
   * come between the two, so each message either stops a delivery or is refused.
   */
  closeIfHeard(stage: "pushing" | "finished", heard: number): boolean {
    if (this.hasMoreThan(heard)) return false;
    this.store.transactions.run(() => this.store.told.close(this.work.id, stage));
    return true;
  }

  open(): void {
    this.store.told.open(this.work.id);
  }
}
