import type { Key, ReactNode } from "react";

export function Panel({ title, aside, children }: { title: string; aside?: ReactNode; children: ReactNode }) {
  return (
    <section className="panel" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <div className="row quiet">{aside}</div>
      </header>
      {children}
    </section>
  );
}

export function Empty({ children }: { children: ReactNode }) {
  return <p className="empty">{children}</p>;
}

interface RowsProps<T> {
  of: readonly T[];
  empty?: string;
  /** For rows that keep a state, such as being open, in a list that changes before its end. */
  keyOf?(item: T): Key;
  children(item: T): ReactNode;
}

export function Rows<T>({ of, empty, keyOf, children }: RowsProps<T>) {
  if (of.length === 0) return empty ? <Empty>{empty}</Empty> : null;
  return (
    <ul className="rows">
      {of.map((item, index) => (
        <li key={keyOf?.(item) ?? index}>{children(item)}</li>
      ))}
    </ul>
  );
}
