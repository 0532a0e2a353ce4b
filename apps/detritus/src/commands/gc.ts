import { bytes, counted, type GcReport, routes } from "@candyland/contracts";
import { Command } from "commander";
import { examples } from "../cli/help.ts";
import { type OutputFormat, show } from "../cli/output.ts";
import { field, type Line } from "../render/terminal/layout.ts";
import { call } from "../sidecar/client.ts";
import { ensureUp } from "../sidecar/ensure-up.ts";

export const command = new Command("gc")
  .summary("reclaim the disk space of ended work")
  .description(
    "Delete spare worktrees and those of ended work, and the attachments of finished work. Edits are saved to a ref first, and unfinished work is left alone.",
  )
  .option("--dry-run", "report what would be deleted, and remove nothing")
  .option("--json", "print the report as JSON")
  .addHelpText("after", examples("gc --dry-run"))
  .action(async (options: OutputFormat & { dryRun?: boolean }) => {
    const { dryRun } = options;
    const report = await call(await ensureUp(), routes.gc, { input: { dryRun } });
    show(report, () => gcLines(report, dryRun), options);
  });

function gcLines({ reclaimed, kept }: GcReport, dryRun = false): Line[] {
  const total = reclaimed.reduce((sum, folder) => sum + folder.bytes, 0);
  const result = `${dryRun ? "Would reclaim" : "Reclaimed"} ${bytes(total)} in ${counted(reclaimed.length, "folder")}.`;
  return [
    ...reclaimed.map((folder) => {
      const saved = folder.savedTo ? `; its edits ${dryRun ? "would go to" : "are in"} ${folder.savedTo}` : "";
      return field(dryRun ? "Unused" : "Removed", `${folder.path} (${bytes(folder.bytes)})${saved}`, { noWrap: true });
    }),
    ...kept.map(({ path, why }) => field("Kept", `${path}: ${why}`, { noWrap: true })),
    { text: reclaimed.length > 0 ? result : "Nothing to reclaim." },
  ];
}
