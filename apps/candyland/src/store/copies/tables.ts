import type { SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";
import type { z } from "zod";
import { agents, messages } from "../schema/agents.ts";
import { checks, reviews } from "../schema/checks-and-reviews.ts";
import { commitments, proofClaims, proofs } from "../schema/proofs.ts";
import { tasks } from "../schema/run.ts";
import { repos } from "../schema/work.ts";
import {
  AgentColumns,
  CheckColumns,
  ClaimColumns,
  CommitmentColumns,
  MessageColumns,
  ProofColumns,
  RepoProgress,
  ReviewColumns,
  TaskColumns,
} from "./row-schemas.ts";

export interface CopiedTable {
  table: SQLiteTable & { workId: SQLiteColumn };
  columns: z.ZodObject;
  /** The column that tells the run's rows apart. Without one, a row is known by its place among them. */
  key?: string;
  /** Columns that are left out of a changed row unless they have changed themselves. */
  long?: string[];
  /** Columns that are only ever shown, and so can be redacted without changing what the run does. */
  shown?: string[];
  /** Rows that never change need not be read again. */
  isAppendOnly?: boolean;
  mayShrink?: boolean;
}

/** The tables whose rows of a run go to a worker, and come back as they change. */
export const copiedTables = {
  repos: { table: repos, columns: RepoProgress, key: "name" },
  tasks: { table: tasks, columns: TaskColumns, key: "id" },
  agents: { table: agents, columns: AgentColumns, key: "id", long: ["brief", "outcome"], shown: ["brief"] },
  messages: { table: messages, columns: MessageColumns },
  checks: { table: checks, columns: CheckColumns, shown: ["output", "baseOutput"], isAppendOnly: true },
  reviews: { table: reviews, columns: ReviewColumns, key: "round" },
  commitments: { table: commitments, columns: CommitmentColumns, key: "id" },
  claims: { table: proofClaims, columns: ClaimColumns, mayShrink: true },
  proofs: { table: proofs, columns: ProofColumns, isAppendOnly: true },
} satisfies Record<string, CopiedTable>;

export type TableName = keyof typeof copiedTables;

export const tableNames = Object.keys(copiedTables) as TableName[];

export const tableNamed = (name: TableName): CopiedTable => copiedTables[name];
