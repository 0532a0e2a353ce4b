import { bytes, counted, type GcReport } from "@candyland/contracts";
import { blank, field, type Line } from "./terminal/layout.ts";

const kinds: Record<keyof GcReport["holds"], string> = {
  records: "records",
  transcripts: "transcripts",
  conversations: "conversations, in the agent clients' folders",
  savedRefs: "saved refs",
  clones: "the rest of the clones",
  worktrees: "worktrees",
  caches: "package caches",
  attachments: "attachments",
  backups: "backups of the store, from upgrades",
  other: "logs and other files",
};

export const gcLines = (report: GcReport, dryRun = false): Line[] => [
  ...collectedLines(report, dryRun),
  ...droppedLines("transcripts", report.dropped.transcripts, dryRun),
  ...droppedLines("saved refs", report.dropped.savedRefs, dryRun),
  blank,
  ...holdingLines(report),
];

function collectedLines({ reclaimed, kept, needed }: GcReport, dryRun: boolean): Line[] {
  const total = reclaimed.reduce((sum, folder) => sum + folder.bytes, 0);
  const result = `${dryRun ? "Would reclaim" : "Reclaimed"} ${bytes(total)} in ${counted(reclaimed.length, "folder")}.`;
  return [
    ...reclaimed.map((folder) => {
      const saved = folder.savedTo ? `; its edits ${dryRun ? "would go to" : "are in"} ${folder.savedTo}` : "";
      return field(dryRun ? "Unused" : "Removed", `${folder.path} (${bytes(folder.bytes)})${saved}`, { noWrap: true });
    }),
    ...kept.map(({ path, why }) => field("Kept", `${path}: ${why}`, { noWrap: true })),
    ...needed.map(({ id, why }) => field("Kept", `${id}: ${why}`, { noWrap: true })),
    { text: reclaimed.length > 0 ? result : "Nothing to reclaim." },
  ];
}

function droppedLines(what: string, dropped: GcReport["dropped"]["transcripts"], dryRun: boolean): Line[] {
  if (!dropped) return [];
  const { work } = dropped;
  if (work.length === 0 && dropped.bytes === 0) return [{ text: `No ${what} to drop.` }];
  const whose = work.length > 0 ? work.join(", ") : "work that an earlier gc began with";
  const [verb, freed] = dryRun ? ["Would drop", "frees about"] : ["Dropped", "freed"];
  return [{ text: `${verb} the ${what} of ${whose}, which ${freed} ${bytes(dropped.bytes)}.` }];
}

function holdingLines({ holds, droppable }: GcReport): Line[] {
  const rows = Object.entries(kinds).map(([kind, name]) => ({ name, size: holds[kind as keyof typeof kinds] }));
  const total = rows.reduce((sum, { size }) => sum + size, 0);
  const row = (size: number, text: string): Line => ({ prefix: `${bytes(size).padStart(10)}  `, text });
  return [
    { text: `The home holds ${bytes(total)}:` },
    ...rows.filter(({ size }) => size > 0).map(({ name, size }) => row(size, name)),
    { text: "For ended work of any age that nothing needs, these would free about:" },
    row(droppable.transcripts, "--transcripts"),
    row(droppable.savedRefs, "--saved-refs"),
  ];
}
