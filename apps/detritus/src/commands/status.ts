import { Command } from "commander";
import { examples } from "../help.ts";
import { idArgument } from "../input.ts";
import { type Format, show } from "../output.ts";
import { overview } from "../render/outcome.ts";
import { ensureUp } from "../sidecar/ensure-up.ts";
import { fetchWork } from "../sidecar/work.ts";

export const command = new Command("status")
  .summary("show where work stands")
  .description("Show where work stands. Exits with 0 whatever the status; `watch` exits by it.")
  .addArgument(idArgument())
  .option("--json", "print the record as JSON")
  .addHelpText("after", examples("status r-4k7", "status r-4k7 --json"))
  .action(async (id: string, format: Format) => show(await fetchWork(await ensureUp(), id), overview, format));
