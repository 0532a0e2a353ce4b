/** Our comments go out under the user's own account, so only this mark tells them apart. */
export const OWN_MARK = /<!-- candyland:\S+ -->\s*$/;

export const markFor = (key: string): string => `<!-- candyland:${key} -->`;

const ROUTINE_PRAISE = /\b(lgtm|looks (good|great)( to me)?|approved|ship it|thanks|thank you|nice|great)\b|:\+1:/gi;

/** An approval with only such words asks for nothing, and is not worth a run. */
export const isOnlyPraise = (text: string): boolean => !/\p{L}/u.test(text.replace(ROUTINE_PRAISE, ""));

/** Keeps only what people with write access wrote, so that nobody else's text reaches an agent. */
export async function byWriters<Item, Author>(
  items: Item[],
  authorOf: (item: Item) => Author | undefined,
  canWrite: (author: Author) => Promise<boolean>,
): Promise<Item[]> {
  const writers = new Set<Author | undefined>();
  for (const author of new Set(items.map(authorOf))) {
    if (author !== undefined && (await canWrite(author))) writers.add(author);
  }
  return items.filter((item) => writers.has(authorOf(item)));
}
