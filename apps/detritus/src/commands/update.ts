import { Command } from "commander";
import manifest from "../../../../package.json" with { type: "json" };
import { Failure, messageOf } from "../exit.ts";
import { examples } from "../help.ts";
import { interruptedBy } from "../interrupt.ts";
import { stdout } from "../output.ts";
import { homeOf } from "../sidecar/home.ts";
import { ownInstallation, recordedSource, recordSource } from "../update/installation.ts";
import { parseSource, withoutLogin } from "../update/source.ts";
import { createStage, installInto, removeStage } from "../update/staging.ts";
import { switchOver } from "../update/switch-over.ts";

export const command = new Command("update")
  .summary("install a newer version, and restart the sidecar on it")
  .description(
    "Install Detritus anew from where it came, and restart the sidecar on it. Active work is interrupted and goes on. " +
      "If the install fails, the present version stays.",
  )
  .option("--from <source>", "a git URL, a tarball or a clone, recorded for next time (default: the recorded source)")
  .addHelpText("after", examples("update", "update --from ./detritus-0.2.0.tgz"))
  .action(async ({ from }: { from?: string }) => {
    const home = homeOf();
    const installation = ownInstallation();
    const source = parseSource(from ?? recordedSource(installation), home.cwd);
    // A signal ends the install, but never the switch-over, which is short and must not be left half done.
    const signal = interruptedBy("SIGINT", "SIGTERM", "SIGHUP");

    const stage = createStage(installation);
    try {
      stdout.say(`Installing from ${withoutLogin(source.spec)}. This can take a few minutes.`);
      const { folder, version } = await installInto(stage, source, { cwd: home.cwd, env: home.env, signal });
      recordSource(folder, source);
      await switchOver(home, installation, folder);
      stdout.say(`Updated Detritus from ${manifest.version} to ${version}.`);
    } catch (cause) {
      const detail = cause instanceof Failure ? cause.detail : "";
      const fault = cause === signal.reason ? "interrupted" : messageOf(cause);
      throw new Failure(`Detritus stays at ${manifest.version}: ${fault}`, { cause, detail });
    } finally {
      removeStage(stage);
    }
  });
