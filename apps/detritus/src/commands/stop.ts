import { controlCommand } from "../cli/control-command.ts";
import { examples } from "../cli/help.ts";

export const command = controlCommand("stop")
  .summary("end work permanently, keeping what it has done")
  .description("End work and its agents permanently. What it has done is kept for `retry`.")
  .option("--reason <text>", "why, for the record")
  .addHelpText("after", examples('stop r-4k7 --reason "wrong repo"'));
