import { ReportQuery, routes } from "@candyland/contracts";
import { Command } from "commander";
import { examples } from "../cli/help.ts";
import { checkInput } from "../cli/input.ts";
import { type OutputFormat, show } from "../cli/output.ts";
import { timeZone } from "../cli/time-zone.ts";
import { reportLines } from "../render/report.ts";
import { call } from "../sidecar/client.ts";
import { ensureUp } from "../sidecar/ensure-up.ts";

interface Options extends OutputFormat {
  since?: string;
}

export const command = new Command("report")
  .summary("show what was delivered, what needs you, and what it cost")
  .description(
    "Show what was delivered and how well it is proved, what failed and why, what still runs, and what it all cost. " +
      "Work that needs you is listed however old it is.",
  )
  .option("--since <time>", "a span back from now (8h), a clock time (22:00) or an ISO date and time (default: 24h)")
  .option("--json", "print the report as JSON")
  .addHelpText("after", examples("report", "report --since 22:00", "report --since 7d --json"))
  .action(async (options: Options) => {
    const input = checkInput(ReportQuery, { since: options.since, timeZone: timeZone() }, { since: "--since" });
    const sidecar = await ensureUp();
    const report = await call(sidecar, routes.report, { input });
    show(report, () => reportLines(report, sidecar.url), options);
  });
