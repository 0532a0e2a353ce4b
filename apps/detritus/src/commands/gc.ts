import { GcInput, routes } from "@candyland/contracts";
import { Command } from "commander";
import { examples } from "../cli/help.ts";
import { checkInput } from "../cli/input.ts";
import { type OutputFormat, show } from "../cli/output.ts";
import { timeZone } from "../cli/time-zone.ts";
import { gcLines } from "../render/gc.ts";
import { call } from "../sidecar/client.ts";
import { ensureUp } from "../sidecar/ensure-up.ts";

export const command = new Command("gc")
  .summary("reclaim the disk space of ended work, and show what the home holds")
  .description(
    "Delete spare worktrees and those of ended work, and the attachments of finished work. Edits are saved to a ref " +
      "first, and unfinished work is left alone. Transcripts and saved refs are dropped only on request, and records " +
      "always stay. An age is a span (30d) or an ISO date.",
  )
  .option("--transcripts <age>", "drop the transcripts of work that ended at least this long ago")
  .option("--saved-refs <age>", "drop its saved refs, with any commits that it did not deliver")
  .option("--dry-run", "report what would be deleted, and remove nothing")
  .option("--json", "print the report as JSON")
  .addHelpText("after", examples("gc --dry-run", "gc --transcripts 30d --saved-refs 90d"))
  .action(async (options: OutputFormat & GcInput) => {
    const { dryRun, transcripts, savedRefs } = options;
    const given = { dryRun, transcripts, savedRefs, timeZone: timeZone() };
    const input = checkInput(GcInput, given, { transcripts: "--transcripts", savedRefs: "--saved-refs" });
    const report = await call(await ensureUp(), routes.gc, { input });
    show(report, () => gcLines(report, dryRun), options);
  });
