import { controlCommand } from "../cli/control-command.ts";
import { examples } from "../cli/help.ts";

export const command = controlCommand("reject")
  .summary("reject work that waits for approval, or send it back")
  .description(
    "Reject L2 work that waits for approval. It ends as stopped, and nothing is pushed. With --rework it is changed, checked, reviewed and offered again instead.",
  )
  .option("--reason <text>", "why, for the record")
  .option("--rework <text>", "what to change; for a quest, in each of its runs that wait")
  .addHelpText(
    "after",
    examples('reject r-4k7 --reason "too broad"', 'reject r-4k7 --rework "Keep the old flag as an alias"'),
  );
