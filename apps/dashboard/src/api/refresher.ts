import type { QueryClient, QueryKey } from "@tanstack/react-query";

const REST_MS = 200;

/** Gives a function that reads the queries under a key again. A burst of calls costs one read at a time. */
export function createRefresher(client: QueryClient) {
  const stale = new Set<string>();
  const busy = new Set<string>();

  return async (queryKey: QueryKey) => {
    const name = JSON.stringify(queryKey);
    stale.add(name);
    if (busy.has(name)) return;

    busy.add(name);
    while (stale.delete(name)) {
      // A read that is already under way may have been answered before the change.
      if (client.isFetching({ queryKey }) > 0) stale.add(name);
      await client.invalidateQueries({ queryKey }, { cancelRefetch: false });
      await new Promise((resolve) => setTimeout(resolve, REST_MS));
    }
    busy.delete(name);
  };
}
