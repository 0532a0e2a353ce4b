import type { CodeLine } from "./patch.ts";

const tags = { added: "ins", removed: "del", cited: "mark", context: "span", hunk: "span" } as const;

export function Code({ lines }: { lines: CodeLine[] }) {
  return (
    <div className="code mono">
      {lines.map(({ kind, number, text }) => {
        const Tag = tags[kind];
        return (
          <div key={`${kind} ${number ?? text}`} data-kind={kind} data-number={number}>
            <Tag>{text}</Tag>
          </div>
        );
      })}
    </div>
  );
}
