import { controlCommand } from "../control.ts";
import { examples } from "../help.ts";

export const command = controlCommand("reject")
  .summary("turn down work that waits for approval")
  .description("Turn down L2 work that waits for approval. It ends as stopped, and nothing is pushed.")
  .option("--reason <text>", "why, for the record")
  .addHelpText("after", examples('reject r-4k7 --reason "too broad"'));
