import { sql } from "drizzle-orm";

export const givenWorkId = sql.placeholder("workId");

/**
 * A query by `givenWorkId`, built once, on first use. A page of records asks it for every row, and building a query
 * takes far longer than running it.
 */
export function preparedByWork<Row>(build: () => { prepare(): { all(values: { workId: string }): Row[] } }) {
  let statement: ReturnType<ReturnType<typeof build>["prepare"]> | undefined;
  return (workId: string): Row[] => {
    statement ??= build().prepare();
    return statement.all({ workId });
  };
}
