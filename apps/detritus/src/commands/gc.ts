import { routes } from "@candyland/contracts";
import { Command } from "commander";
import { examples } from "../help.ts";
import { type Format, show } from "../output.ts";
import { gcLines } from "../render/gc-report.ts";
import { call } from "../sidecar/client.ts";
import { ensureUp } from "../sidecar/ensure-up.ts";

export const command = new Command("gc")
  .summary("reclaim the disk space of ended work")
  .description(
    "Delete spare worktrees and those of ended work. Edits are saved to a ref first, and live work is left alone.",
  )
  .option("--dry-run", "report what would go, and remove nothing")
  .option("--json", "print the report as JSON")
  .addHelpText("after", examples("gc --dry-run"))
  .action(async (options: Format & { dryRun?: boolean }) => {
    const { dryRun } = options;
    const report = await call(await ensureUp(), routes.gc, { input: { dryRun } });
    show(report, () => gcLines(report, dryRun), options);
  });
