import { Button, Skeleton } from "@mantine/core";
import type { UseInfiniteQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { isDropped } from "../api/client.ts";
import { Alert } from "./alerts.tsx";

interface Props<T> {
  query: { data: T | undefined; error: Error | null; refetch(): unknown };
  children(data: T): ReactNode;
}

/** What was read last stays on the page when a later read fails; `AppLayout` reports the lost connection. */
export function Loaded<T>({ query: { data, error, refetch }, children }: Props<T>) {
  if (data !== undefined) return children(data);
  if (error && isDropped(error)) return <Alert tone="quiet" title={error.message} />;
  if (error) {
    return (
      <Alert tone="bad" title={error.message}>
        <Button onClick={() => refetch()}>Try again</Button>
      </Alert>
    );
  }
  return (
    <div role="progressbar" aria-label="Loading" className="stack padded">
      {["40%", "85%", "65%"].map((width) => (
        <Skeleton key={width} height={14} width={width} />
      ))}
    </div>
  );
}

export function NextPage({ query }: { query: UseInfiniteQueryResult<unknown> }) {
  if (!query.hasNextPage) return null;
  return (
    <Button m="sm" loading={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
      Show more
    </Button>
  );
}
