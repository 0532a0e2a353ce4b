interface Page<T> {
  items: T[];
  nextCursor: string | null;
}

type FetchPage<T> = (cursor: string | undefined) => Promise<Page<T>>;

export async function* pages<T>(fetchPage: FetchPage<T>): AsyncGenerator<T[]> {
  let cursor: string | undefined;
  do {
    const page = await fetchPage(cursor);
    yield page.items;
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
}

/** Every page, as one. */
export async function allPages<T>(fetchPage: FetchPage<T>): Promise<Page<T>> {
  const items: T[] = [];
  for await (const page of pages(fetchPage)) items.push(...page);
  return { items, nextCursor: null };
}
