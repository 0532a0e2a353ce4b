import { isDeepStrictEqual } from "node:util";
import { DetritusEntry, SERVER_NAME, serverList, serversIn, withEntry, withoutEntry } from "./config/server-entry.ts";
import { readSettings, type SettingsText } from "./disk.ts";
import { type Change, type ChangeResult, type HostSetup, tryChange } from "./host-setup.ts";
import type { ServerSettings } from "./hosts.ts";
import type { Registration } from "./setup-record.ts";

/** How a host starts `detritus mcp`. */
export interface ServerCommand {
  command: string;
  args: string[];
  env?: Record<string, string>;
}

const NOT_OURS = `its server "${SERVER_NAME}" is not one that set-up registered`;

export const registerServer = (setup: HostSetup, start: ServerCommand): Change[] =>
  setup.host.settings.map((where) => tryChange("server", where.file, () => addEntry(setup, where, start)));

export const unregisterServer = (setup: HostSetup): Change[] =>
  Object.entries(setup.installed.servers).map(([file, registration]) =>
    tryChange("server", file, () => {
      const result = removeEntry(setup, file, registration);
      delete setup.installed.servers[file];
      return result;
    }),
  );

/** Fields that the user added to an earlier entry, such as a time-out, are kept. */
function addEntry(setup: HostSetup, { file, key, fields }: ServerSettings, start: ServerCommand): ChangeResult {
  const list = serverList(file, key);
  const settings = readSettings(file);
  const text = settings?.text ?? list.format.empty;
  const servers = serversIn(text, list);
  const { data: earlier, error } = DetritusEntry.optional().safeParse(servers?.[SERVER_NAME]);
  if (error) throw new Error(`${NOT_OURS}; rename or remove that one`);

  const { CANDYLAND_HOME: _earlierHome, ...ownEnv } = earlier?.env ?? {};
  const env = { ...ownEnv, ...start.env };
  const entry = { ...fields, ...earlier, ...start, ...((start.env || earlier?.env) && { env }) };
  const result: ChangeResult = isDeepStrictEqual(entry, earlier)
    ? { outcome: "unchanged" }
    : { outcome: earlier ? "updated" : "added", backup: rewrite(setup, file, settings, withEntry(text, list, entry)) };
  setup.installed.servers[file] ??= { key, created: outermostMissing(settings, servers) };
  return result;
}

function outermostMissing(settings: SettingsText | undefined, servers: object | undefined): Registration["created"] {
  if (!settings) return "file";
  return servers ? "entry" : "list";
}

/** The list and the file go too, if set-up created them and they hold nothing else. */
function removeEntry(setup: HostSetup, file: string, { key, created }: Registration): ChangeResult {
  const list = serverList(file, key);
  const settings = readSettings(file);
  const entry = settings && serversIn(settings.text, list)?.[SERVER_NAME];
  if (!settings || !entry) return { outcome: "unchanged" };
  if (!DetritusEntry.safeParse(entry).success) return { outcome: "kept", note: NOT_OURS };

  const rest = withoutEntry(settings.text, list);
  const dropsList = created !== "entry" && isDeepStrictEqual(serversIn(rest, list), {});
  const text = dropsList ? list.format.remove(rest, [key]) : rest;
  if (created !== "file" || text !== list.format.empty) {
    return { outcome: "removed", backup: rewrite(setup, file, settings, text) };
  }
  const backup = setup.disk.backUp(file, setup.name);
  setup.disk.remove(file);
  return { outcome: "removed", backup };
}

/** Returns where the earlier version is. */
function rewrite(
  { disk, name }: HostSetup,
  file: string,
  earlier: SettingsText | undefined,
  text: string,
): string | undefined {
  const backup = disk.backUp(file, name);
  disk.write(file, (earlier?.byteOrderMark ?? "") + text);
  return backup;
}
