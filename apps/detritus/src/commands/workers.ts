import { routes, temporalSettingProblem } from "@candyland/contracts";
import { Command } from "commander";
import { exitCodes } from "../cli/exit.ts";
import { examples } from "../cli/help.ts";
import { type OutputFormat, show } from "../cli/output.ts";
import { workersLines } from "../render/workers.ts";
import { call } from "../sidecar/client.ts";
import { ensureUp } from "../sidecar/ensure-up.ts";
import { homeOf } from "../sidecar/home.ts";

export const command = new Command("workers")
  .summary("list the workers, each with your runs on it")
  .description("List the workers that take runs launched with --remote. Exits 1 if Temporal is not set up or is down.")
  .option("--json", "print them as JSON")
  .addHelpText("after", examples("workers", "workers --json"))
  .action(async (format: OutputFormat) => {
    const home = homeOf();
    const found = await call(await ensureUp(home), routes.workers);
    const ofSetting = temporalSettingProblem(found.server, home.env.CANDYLAND_TEMPORAL);
    const problem = ofSetting ?? found.problem;
    show({ ...found, problem }, workersLines, format);
    if (problem) process.exitCode = exitCodes.failed;
  });
