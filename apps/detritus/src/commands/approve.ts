import { controlCommand } from "../control.ts";
import { examples } from "../help.ts";

export const command = controlCommand("approve")
  .summary("deliver work that waits for approval")
  .description("Deliver the reviewed commit of L2 work that waits for approval. `diff` shows it first.")
  .addHelpText("after", examples("approve r-4k7"));
