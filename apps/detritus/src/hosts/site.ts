import { mkdirSync, rmSync } from "node:fs";
import path from "node:path";
import { writeFileSync as writeAtomically } from "atomically";
import type { Home } from "../sidecar/home.ts";
import type { Change } from "./change.ts";
import { Disk } from "./disk.ts";
import { type Host, type HostName, hostsOf } from "./hosts.ts";
import { type HostReceipt, type Receipt, readReceipt } from "./receipt.ts";

/** One host while it is being changed. Whoever changes the disk keeps the receipt in step. */
export interface Site {
  name: HostName;
  host: Host;
  receipt: HostReceipt;
  disk: Disk;
}

export interface HostReport {
  host: HostName;
  title: string;
  changes: Change[];
}

/** Changes each of the hosts, and records what they then hold. A host that needed nothing is not reported. */
export function changeHosts(
  home: Home,
  { names, dryRun }: { names: readonly HostName[]; dryRun: boolean },
  change: (site: Site) => Change[],
): HostReport[] {
  const file = path.join(home.folder, "setup.json");
  const { hosts, folders } = readReceipt(file);
  const backups = path.join(home.folder, "setup-backups", new Date().toISOString().replaceAll(":", "-"));
  const disk = new Disk({ folders, backups, dryRun });

  const reports = names.map((name) => {
    const site = { name, disk, host: hostsOf(home.env)[name], receipt: hosts[name] ?? { files: {}, servers: {} } };
    const changes = change(site);
    if (Object.keys({ ...site.receipt.files, ...site.receipt.servers }).length > 0) hosts[name] = site.receipt;
    else delete hosts[name];
    if (!dryRun) save(file, { hosts, folders: [...disk.folders] });
    return { host: name, title: site.host.title, changes };
  });
  return reports.filter(({ changes }) => changes.length > 0);
}

function save(file: string, receipt: Receipt): void {
  if (Object.keys(receipt.hosts).length === 0) {
    rmSync(file, { force: true });
    return;
  }
  mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  writeAtomically(file, `${JSON.stringify(receipt, null, 2)}\n`);
}
