type Table = Record<string, unknown>;

const isTable = (value: unknown): value is Table =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** The table under these keys of a parsed document, or else an empty one. Changing it changes the document. */
export function tableAt(document: unknown, ...keys: string[]): Table {
  const value = keys.reduce((table, key) => (isTable(table) ? table[key] : undefined), document);
  return isTable(value) ? value : {};
}

export const tablesIn = (table: Table): Table[] => Object.values(table).filter(isTable);
