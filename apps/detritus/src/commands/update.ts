import path from "node:path";
import { Command } from "commander";
import manifest from "../../../../package.json" with { type: "json" };
import { Failure, messageOf } from "../cli/exit.ts";
import { examples } from "../cli/help.ts";
import { interruptedBy } from "../cli/interrupt.ts";
import { stdout } from "../cli/output.ts";
import { bundledProgram, homeOf } from "../sidecar/home.ts";
import { parseSource, recordedSource, recordSource, withoutLogin } from "../update/source.ts";
import { createStagingFolder, installInto, removeStagingFolder } from "../update/staging.ts";
import { switchOver } from "../update/switch-over.ts";

export const command = new Command("update")
  .summary("install a newer version, and restart the sidecar on it")
  .description(
    "Reinstall Detritus from its source, and restart the sidecar on it. Active work is interrupted and then continues. " +
      "If the install fails, the current version stays.",
  )
  .option("--from <source>", "a git URL, a tarball or a clone, recorded for next time (default: the recorded source)")
  .addHelpText("after", examples("update", "update --from ./detritus-0.2.0.tgz"))
  .action(async ({ from }: { from?: string }) => {
    const home = homeOf();
    const installation = ownInstallation();
    const source = parseSource(from ?? recordedSource(installation), home.cwd);
    // A signal ends the install, but never the switch-over, which is short and must not be left half done.
    const signal = interruptedBy("SIGINT", "SIGTERM", "SIGHUP");

    const staging = createStagingFolder(installation);
    try {
      stdout.say(`Installing from ${withoutLogin(source.spec)}. This can take a few minutes.`);
      const { folder, version } = await installInto(staging, source, { cwd: home.cwd, env: home.env, signal });
      recordSource(folder, source);
      await switchOver(home, installation, folder);
      stdout.say(`Updated Detritus from ${manifest.version} to ${version}.`);
      if (source.kind === "tarball" && from === undefined && version === manifest.version)
        stdout.say("That tarball holds the version that you had. For a newer one, give --from a clone or a git URL.");
    } catch (cause) {
      const detail = cause instanceof Failure ? cause.detail : "";
      const problem = cause === signal.reason ? "interrupted" : messageOf(cause);
      throw new Failure(`Detritus stays at ${manifest.version}: ${problem}`, { cause, detail });
    } finally {
      removeStagingFolder(staging);
    }
  });

/** The folder of the installed package that this program is part of. */
function ownInstallation(): string {
  const folder = path.resolve(bundledProgram("detritus"), "..", "..");
  if (path.basename(path.dirname(folder)) === "node_modules") return folder;
  throw new Failure(`this detritus runs from a clone, ${folder}; update it there with git pull and npm run build`);
}
