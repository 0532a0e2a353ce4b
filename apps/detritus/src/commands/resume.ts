import { controlCommand } from "../cli/control-command.ts";
import { examples } from "../cli/help.ts";

export const command = controlCommand("resume", { sendsEnv: true })
  .summary("continue paused or blocked work")
  .description(
    "Continue paused or blocked work in this shell's environment, so a fixed login or PATH takes effect. " +
      "Each repo's .candyland.json is read again, and your commits on the branch of `checkout` are taken in.",
  )
  .option("--branch <name>", "publish under this name, as when the remote has refused the first")
  .addHelpText("after", examples("resume r-4k7", "resume r-4k7 --branch feature/login-limit"));
