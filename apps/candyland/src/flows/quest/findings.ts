import { type Disposition, Finding } from "@candyland/contracts";
import { z } from "zod";
import type { FindingRow } from "../../store/ledger.ts";
import type { Context } from "../context.ts";

/** The rows of the ledger that have this disposition, read in a step. */
export const readFindings = (
  quest: Context,
  key: string,
  disposition: Disposition,
  limit?: number,
): Promise<Finding[]> =>
  quest.step(`${key}/${disposition}`, z.array(Finding), () =>
    quest.store.ledger.withDisposition(quest.id, [disposition], limit),
  );

export const keysOf = (items: { key: string }[]): string[] => items.map(({ key }) => key);

export const asReported = ({ key, title, evidence, classification, files, repo }: Finding) => ({
  key,
  title,
  evidence,
  classification,
  files,
  repo,
});

/** Changes a row of the ledger, and logs its new disposition. */
export function markFinding({ id, store, execution }: Context, key: string, changes: Partial<FindingRow>): void {
  const { title, disposition, note, reason } = store.ledger.update(id, key, changes);
  execution.emit({ kind: "finding.state", data: { key, title, disposition, why: note ?? reason } });
}
