import { cost, duration, oneLine, statusTones, type WorkRecord } from "@candyland/contracts";
import { soloRole } from "./solo.ts";
import { workerOf } from "./status/fields.ts";
import type { Line } from "./terminal/layout.ts";

const ESSENTIAL_COLUMNS = 2;
const MIN_TITLE_WIDTH = 24;

interface Column {
  header: string;
  cell(work: WorkRecord, now: number): string;
}

/** A narrow screen loses columns from the end, to leave the title room. */
const columns: Column[] = [
  { header: "ID", cell: (work) => work.id },
  { header: "STATUS", cell: (work) => work.status },
  { header: "AGE", cell: (work, now) => duration(now - Date.parse(work.createdAt)) },
  { header: "REPO", cell: (work) => oneLine(work.repos.map(({ name }) => name).join(","), 24) },
  { header: "COST", cell: (work) => cost(work.usage) },
  { header: "PR", cell: (work) => oneLine(work.prs.map(({ number }) => `#${number}`).join(","), 16) || "-" },
];

const parentOf = ({ questId, campaignId }: WorkRecord) => questId ?? campaignId;

const parentColumn: Column = { header: "PARENT", cell: (work) => parentOf(work) ?? "-" };

const roleColumn: Column = { header: "ROLE", cell: (work) => soloRole(work) ?? "-" };

const workerColumn: Column = { header: "WORKER", cell: (work) => oneLine(workerOf(work) ?? "-", 20) };

/** Single agents have a role, and never a parent or a pull request. */
function columnsFor(items: WorkRecord[]): Column[] {
  if (items.every(soloRole)) {
    return columns.filter(({ header }) => header !== "PR").toSpliced(ESSENTIAL_COLUMNS, 0, roleColumn);
  }
  const added = [...(items.some(parentOf) ? [parentColumn] : []), ...(items.some(workerOf) ? [workerColumn] : [])];
  return columns.toSpliced(ESSENTIAL_COLUMNS, 0, ...added);
}

export function workTable(items: WorkRecord[], width: number, now = Date.now()): Line[] {
  let prefixes = ["", ...items.map(() => "")];
  for (const [index, { header, cell }] of columnsFor(items).entries()) {
    const cells = [header, ...items.map((work) => cell(work, now))];
    const cellWidth = cells.reduce((widest, text) => Math.max(widest, text.length), 0) + 2;
    const wider = prefixes.map((prefix, row) => prefix + (cells[row] ?? "").padEnd(cellWidth));
    if (index >= ESSENTIAL_COLUMNS && wider.some((prefix) => prefix.length + MIN_TITLE_WIDTH > width)) break;
    prefixes = wider;
  }

  const [header = "", ...rows] = prefixes;
  const titleWidth = Math.max(width - header.length, 8);
  return [
    { text: `${header}TITLE`, tone: "quiet", noWrap: true },
    ...items.map(({ title, status }, row) => ({
      prefix: rows[row],
      text: oneLine(title, titleWidth),
      tone: statusTones[status],
    })),
  ];
}
