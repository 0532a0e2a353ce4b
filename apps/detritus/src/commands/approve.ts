import { controlCommand } from "../cli/control-command.ts";
import { examples } from "../cli/help.ts";

export const command = controlCommand("approve", { sendsEnv: true })
  .summary("deliver work that waits for approval")
  .description(
    "Deliver the reviewed commit of L2 work that waits for approval. `diff` shows it first. " +
      "Given a quest, it approves all its runs that wait, also while the quest is still running.",
  )
  .option("--offers <ids>", "refuse unless exactly these offers wait, as `status` gave them, with commas between")
  .addHelpText("after", examples("approve r-4k7", "approve q-7m3"));
