import { EventEmitter } from "node:events";
import type { Told } from "@candyland/contracts";
import { and, eq, inArray, isNotNull } from "drizzle-orm";
import type { SidecarRedactor } from "../../config/secrets/sidecar-redactor.ts";
import { type Lineage, payersOf } from "../../lineage.ts";
import type { Database } from "../db/database.ts";
import { givenWorkId, preparedByWork } from "../db/prepared.ts";
import type { Transactions } from "../db/transactions.ts";
import { closings, told } from "../schema/told.ts";
import { work } from "../schema/work.ts";

type ToldRow = typeof told.$inferSelect;
type Closing = (typeof closings.$inferSelect)["stage"];
export type Words = Pick<ToldRow, "kind" | "text" | "findings">;

const asTold = ({ workId, kind, text, findings, at }: ToldRow): Told => ({
  text,
  at,
  kind,
  to: workId,
  ...(findings.length > 0 && { findings }),
});

/** A retry copies a child's words after its parent's, so the ids alone do not give the order. */
const byTimeSaid = (a: ToldRow, b: ToldRow) => Date.parse(a.at) - Date.parse(b.at) || a.id - b.id;

/** What the user has said to work since its launch. `added` fires once new words are on disk. */
export class ToldRows extends EventEmitter<{ added: [] }> {
  constructor(
    private readonly db: Database,
    private readonly transactions: Transactions,
    private readonly redactor: SidecarRedactor,
  ) {
    super();
    this.setMaxListeners(0);
  }

  add(to: Lineage, { kind, text, findings }: Words, { at = new Date().toISOString(), isDue = false } = {}): void {
    const typed = { text, findings };
    const cleaned = this.redactor.of(to).learnTyped(typed);
    const redacted = JSON.stringify(cleaned) === JSON.stringify(typed) ? null : cleaned;
    this.transactions.run(() => {
      this.db.insert(told).values({ workId: to.id, kind, text, findings, at, isDue, redacted }).run();
      this.transactions.onCommit(() => this.emit("added"));
    });
  }

  /** Gives work that continues earlier work all that the earlier was told. */
  carryOver(from: Lineage, to: Lineage): void {
    for (const { findings = [], at, ...words } of this.of(from)) this.add(to, { ...words, findings }, { at });
  }

  /** For a child of retried work, whose parents have been given their own words already. */
  carryOverOwn(fromId: string, to: Lineage): void {
    for (const { at, ...words } of this.#saidTo(fromId)) this.add(to, words, { at });
  }

  /**
   * What binds this work, oldest first: what was said to it and to its parents. A quest's rework is only for the runs
   * that waited, and each has a copy. A campaign answers for all of its children, so it hears what they were told too.
   */
  of(listener: Lineage): Told[] {
    const own = this.#saidTo(listener.id);
    const inherited = payersOf(listener)
      .filter((id) => id !== listener.id)
      .flatMap((id) => this.#saidTo(id).filter(({ kind }) => kind === "tell" || id !== listener.questId));
    const below = listener.kind === "campaign" ? this.#saidUnder(listener.id) : [];
    return [...own, ...inherited, ...below].sort(byTimeSaid).map(asTold);
  }

  dueReworks(workId: string): (Told & { id: number })[] {
    return this.#saidTo(workId).flatMap((row) => (row.isDue ? { ...asTold(row), id: row.id } : []));
  }

  markReworked(ids: number[]): void {
    this.db.update(told).set({ isDue: false }).where(inArray(told.id, ids)).run();
  }

  closingOf(workId: string): Closing | undefined {
    return this.db.select().from(closings).where(eq(closings.workId, workId)).get()?.stage;
  }

  close(workId: string, stage: Closing): void {
    this.db
      .insert(closings)
      .values({ workId, stage })
      .onConflictDoUpdate({ target: closings.workId, set: { stage } })
      .run();
  }

  open(workId: string): void {
    this.db.delete(closings).where(eq(closings.workId, workId)).run();
  }

  /** After a restart, teaches the redactor again the secrets that the user typed. */
  recallTypedSecrets(): void {
    const withSecrets = and(eq(work.id, told.workId), isNotNull(told.redacted));
    for (const row of this.db.select().from(told).innerJoin(work, withSecrets).all()) {
      const { text, findings, redacted } = row.told;
      this.redactor.of(row.work).relearn({ text, findings }, redacted);
    }
  }

  readonly #saidTo = preparedByWork<ToldRow>(() =>
    this.db.select().from(told).where(eq(told.workId, givenWorkId)).orderBy(told.id),
  );

  #saidUnder(campaignId: string): ToldRow[] {
    const children = this.db.select({ id: work.id }).from(work).where(eq(work.campaignId, campaignId));
    return this.db.select().from(told).where(inArray(told.workId, children)).all();
  }
}
