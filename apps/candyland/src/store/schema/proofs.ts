import type { Commitment, Proof } from "@candyland/contracts";
import { blob, index, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import { json, serial } from "./columns.ts";
import { workId } from "./work.ts";

/** A run's commitments. For a campaign, whose brief has its own, only what a reviewer has added or raised. */
export const commitments = sqliteTable(
  "commitments",
  {
    position: serial(),
    workId: workId(),
    id: text().notNull(),
    content: json<Commitment>().notNull(),
    /** The user's words that take it back. It then no longer counts. */
    withdrawnBy: text(),
  },
  (table) => [uniqueIndex("commitments_by_work").on(table.workId, table.id)],
);

/** The commands that agents have named as proofs, and that still stand. */
export const proofClaims = sqliteTable(
  "proof_claims",
  {
    position: serial(),
    workId: workId(),
    repo: text().notNull(),
    commitmentId: text().notNull(),
    command: text().notNull(),
    files: json<string[]>().notNull(),
    /** Null if it was named once the tasks were merged. */
    taskId: text(),
  },
  (table) => [index("proof_claims_by_work").on(table.workId)],
);

/** Every result of running a proof. */
export const proofs = sqliteTable(
  "proofs",
  { id: serial(), workId: workId(), content: json<Proof>().notNull() },
  (table) => [index("proofs_by_work").on(table.workId)],
);

export const pictures = sqliteTable(
  "pictures",
  {
    workId: workId(),
    id: text().notNull(),
    mediaType: text().notNull(),
    content: blob({ mode: "buffer" }).notNull(),
  },
  (table) => [primaryKey({ columns: [table.workId, table.id] })],
);
