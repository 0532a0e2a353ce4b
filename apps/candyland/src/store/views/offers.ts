import { createHash } from "node:crypto";
import type { OfferSummary } from "@candyland/contracts";
import type { Store } from "../store.ts";
import { awaitsApproval, type WorkRow } from "../tables/work.ts";

const ID_CHARACTERS = 16;

/** The work, if it waits for approval itself, and all under it that does. Approving the work approves them all. */
export function awaitingApproval(store: Store, work: WorkRow): WorkRow[] {
  const children = work.kind === "run" ? [] : store.work.liveChildren(work.id);
  return [...(awaitsApproval(work) ? [work] : []), ...children.flatMap((child) => awaitingApproval(store, child))];
}

export function offerSummary(store: Store, { id: workId, title }: WorkRow): OfferSummary {
  const offered = store.repos.ofWork(workId).map(({ name, offered, prText }) => [name, offered, prText]);
  const contents = JSON.stringify([workId, offered, store.results.reviews(workId).length]);
  return { id: createHash("sha256").update(contents).digest("hex").slice(0, ID_CHARACTERS), workId, title };
}

export const offerSummaries = (store: Store, work: WorkRow): OfferSummary[] =>
  awaitingApproval(store, work).map((row) => offerSummary(store, row));
