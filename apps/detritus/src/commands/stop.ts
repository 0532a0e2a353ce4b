import { controlCommand } from "../control.ts";
import { examples } from "../help.ts";

export const command = controlCommand("stop")
  .summary("end work for good, keeping what it has done")
  .description("End work and its agents for good. What it has done is kept for `run --from`.")
  .option("--reason <text>", "why, for the record")
  .addHelpText("after", examples('stop r-4k7 --reason "wrong repo"'));
