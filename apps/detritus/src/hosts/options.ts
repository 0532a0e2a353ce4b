import { Command, InvalidArgumentError } from "commander";
import { exitCodes } from "../exit.ts";
import { type Format, show } from "../output.ts";
import { hostLines } from "../render/host-reports.ts";
import { type HostName, hostNames } from "./hosts.ts";
import type { HostReport } from "./site.ts";

export interface HostOptions extends Format {
  host?: HostName[];
  dryRun?: boolean;
}

/** A command with the options that `setup` and `uninstall` share. */
export const hostCommand = (name: string): Command =>
  new Command(name)
    .option("--host <name>", `only this one of ${hostNames.join(", ")}; repeat for several`, addHost)
    .option("--dry-run", "show what would change, and change nothing")
    .option("--json", "print every file's outcome as JSON");

function addHost(value: string, earlier: HostName[] = []): HostName[] {
  const name = hostNames.find((known) => known === value);
  if (!name) throw new InvalidArgumentError(`The hosts are ${hostNames.join(", ")}.`);
  return [...new Set([...earlier, name])];
}

export function showReports(reports: HostReport[], options: HostOptions, ifNone: string): void {
  show(reports, () => (reports.length > 0 ? hostLines(reports, options) : [{ text: ifNone }]), options);
  const hasFailed = reports.some(({ changes }) => changes.some(({ outcome }) => outcome === "failed"));
  if (hasFailed) process.exitCode = exitCodes.failed;
}
