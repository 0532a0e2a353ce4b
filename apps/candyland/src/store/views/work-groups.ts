import { eq, sql } from "drizzle-orm";
import { payersOf } from "../../lineage.ts";
import type { Database } from "../db/database.ts";
import { prs } from "../schema/pull-requests.ts";
import { inputs, work } from "../schema/work.ts";
import type { WorkRow } from "../tables/work.ts";

/**
 * All work, in groups such that none reads the commits or the transcripts of another. A group joins work with its
 * descendants and follow-ups, its retries, its verifications, and other work on its pull requests.
 */
export function workGroups(db: Database): WorkRow[][] {
  const from = sql<string | null>`${inputs.spec} ->> 'from'`;
  const verifies = sql<string | null>`${inputs.spec} ->> '$.verifies.id'`;
  const withInput = db.select({ work, from, verifies }).from(work).innerJoin(inputs, eq(inputs.workId, work.id));
  const rows = withInput.orderBy(work.position).all();

  const groups = new Map(rows.map(({ work }) => [work.id, [work]]));
  function join(one: string, other: string | null | undefined): void {
    const [first, second] = [groups.get(one), groups.get(other ?? "")];
    if (!first || !second || first === second) return;
    const [larger, smaller] = first.length > second.length ? [first, second] : [second, first];
    for (const member of smaller) groups.set(member.id, larger);
    for (const member of smaller) larger.push(member);
  }

  for (const { work, from, verifies } of rows) for (const id of [...payersOf(work), from, verifies]) join(work.id, id);
  const pushers = db.select({ url: prs.url, workId: prs.workId }).from(prs).all();
  const onePusher = new Map(pushers.map(({ url, workId }) => [url, workId]));
  for (const { url, workId } of pushers) join(workId, onePusher.get(url));
  return [...new Set(groups.values())].map((group) => group.sort((a, b) => a.position - b.position));
}
