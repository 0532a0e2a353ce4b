const tags = { removed: "del", cited: "mark", context: "span" } as const;

interface CodeLine {
  kind: keyof typeof tags;
  number: number;
  text: string;
}

export function Code({ lines }: { lines: CodeLine[] }) {
  return (
    <div className="code mono">
      {lines.map(({ kind, number, text }) => {
        const Tag = tags[kind];
        return (
          <div key={number} data-kind={kind} data-number={number}>
            <Tag>{text}</Tag>
          </div>
        );
      })}
    </div>
  );
}
