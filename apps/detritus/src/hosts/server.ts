import { isDeepStrictEqual } from "node:util";
import { attempt, type Change, type Result } from "./change.ts";
import { DetritusEntry, SERVER_NAME, serverList, serversIn, withEntry, withoutEntry } from "./config/server-entry.ts";
import { readText } from "./disk.ts";
import type { ServerSettings } from "./hosts.ts";
import type { Registration } from "./receipt.ts";
import type { Site } from "./site.ts";

/** How a host starts `detritus mcp`. */
export interface Launch {
  command: string;
  args: string[];
  env?: Record<string, string>;
}

const FOREIGN = `its server "${SERVER_NAME}" is not one that set-up registered`;

export const registerServer = (site: Site, launch: Launch): Change[] =>
  site.host.settings.map((where) => attempt("server", where.file, () => addEntry(site, where, launch)));

export const unregisterServer = (site: Site): Change[] =>
  Object.entries(site.receipt.servers).map(([file, registration]) =>
    attempt("server", file, () => {
      const result = removeEntry(site, file, registration);
      delete site.receipt.servers[file];
      return result;
    }),
  );

/** Fields that the user added to an earlier entry, such as a time-out, are kept. */
function addEntry(site: Site, { file, key, fields }: ServerSettings, launch: Launch): Result {
  const list = serverList(file, key);
  const settings = readSettings(file);
  const text = settings?.text ?? list.format.empty;
  const servers = serversIn(text, list);
  const { data: earlier, error } = DetritusEntry.optional().safeParse(servers?.[SERVER_NAME]);
  if (error) throw new Error(`${FOREIGN}; rename or remove that one`);

  const { CANDYLAND_HOME: _earlierHome, ...ownEnv } = earlier?.env ?? {};
  const env = { ...ownEnv, ...launch.env };
  const entry = { ...fields, ...earlier, ...launch, ...((launch.env || earlier?.env) && { env }) };
  const result: Result = isDeepStrictEqual(entry, earlier)
    ? { outcome: "unchanged" }
    : { outcome: earlier ? "updated" : "added", backup: rewrite(site, file, settings, withEntry(text, list, entry)) };
  site.receipt.servers[file] ??= { key, created: outermostMissing(settings, servers) };
  return result;
}

function outermostMissing(settings: Settings | undefined, servers: object | undefined): Registration["created"] {
  if (!settings) return "file";
  return servers ? "entry" : "list";
}

/** The list and the file go too, if set-up created them and they hold nothing else. */
function removeEntry(site: Site, file: string, { key, created }: Registration): Result {
  const list = serverList(file, key);
  const settings = readSettings(file);
  const entry = settings && serversIn(settings.text, list)?.[SERVER_NAME];
  if (!settings || !entry) return { outcome: "unchanged" };
  if (!DetritusEntry.safeParse(entry).success) return { outcome: "kept", note: FOREIGN };

  const rest = withoutEntry(settings.text, list);
  const dropsList = created !== "entry" && isDeepStrictEqual(serversIn(rest, list), {});
  const text = dropsList ? list.format.remove(rest, [key]) : rest;
  if (created !== "file" || text !== list.format.empty) {
    return { outcome: "removed", backup: rewrite(site, file, settings, text) };
  }
  const backup = site.disk.backUp(file, site.name);
  site.disk.remove(file);
  return { outcome: "removed", backup };
}

interface Settings {
  byteOrderMark: string;
  text: string;
}

function readSettings(file: string): Settings | undefined {
  const text = readText(file);
  if (text === undefined) return undefined;
  return text.startsWith("\uFEFF") ? { byteOrderMark: "\uFEFF", text: text.slice(1) } : { byteOrderMark: "", text };
}

/** Returns where the earlier version is. */
function rewrite({ disk, name }: Site, file: string, earlier: Settings | undefined, text: string): string | undefined {
  const backup = disk.backUp(file, name);
  disk.write(file, (earlier?.byteOrderMark ?? "") + text);
  return backup;
}
