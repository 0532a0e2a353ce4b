import { type Endpoint, routes, type WorkRecord } from "@candyland/contracts";
import { Command, Option } from "commander";
import { BadInput } from "../cli/exit.ts";
import { examples } from "../cli/help.ts";
import { idArgument } from "../cli/input.ts";
import { type OutputFormat, stdout } from "../cli/output.ts";
import { overview } from "../render/status/overview.ts";
import { call } from "../sidecar/client.ts";
import { ensureUp } from "../sidecar/ensure-up.ts";
import { fetchOffers, fetchWork, reportedFindings } from "../sidecar/work.ts";

interface Options extends OutputFormat {
  markdown?: boolean;
}

export const command = new Command("status")
  .summary("show the status of work")
  .description("Show the status of work. Exits with 0 whatever the status; with `watch`, the exit code depends on it.")
  .addArgument(idArgument())
  .option("--json", "print the record as JSON")
  .addOption(new Option("--markdown", "print a quest's report as Markdown").conflicts("json"))
  .addHelpText("after", examples("status r-4k7", "status c-9x2 --json", "status q-7m3 --markdown > report.md"))
  .action(async (id: string, { json, markdown }: Options) => {
    const sidecar = await ensureUp();
    const work = await fetchWork(sidecar, id);
    if (json) stdout.json(work);
    else if (markdown) await printMarkdown(sidecar, work);
    else stdout.print(overview(work, await reportedFindings(sidecar, work), await fetchOffers(sidecar, work)));
  });

async function printMarkdown(sidecar: Endpoint, { id, kind }: WorkRecord): Promise<void> {
  if (kind !== "quest") throw new BadInput(`--markdown prints a quest's report, and ${id} is a ${kind}`);
  const { markdown } = await call(sidecar, routes.questReport, { params: { id } });
  stdout.print([{ text: markdown.trimEnd(), noWrap: true }]);
}
