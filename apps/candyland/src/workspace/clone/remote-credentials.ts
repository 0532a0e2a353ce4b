import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isReallyInside } from "../files/folders.ts";
import { replaceFile } from "../files/replace-file.ts";
import { gitFoldersOf } from "../worktrees/git-folder.ts";
import type { Clone } from "./clone.ts";

/** Expects a file that `writeConfig` wrote, in which each setting has one line. */
const withoutCredentials = (config: string) =>
  config.replace(/^\textraheader = .*\n/gim, "").replace(/(https?:\/\/)[^\s/"]*@/gi, "$1");

/**
 * Removes tokens in URLs, and extra HTTP headers, from the config that a clone and its pooled worktrees inherited. The
 * next piece of work inherits them again. This is synchronous, so that no launch can start between the check and the
 * edit.
 */
export function removeRemoteCredentials(clone: Clone): void {
  const { path, transportConfig, queues } = clone;
  if (queues.maintenance.size + queues.maintenance.pending > 0) return;
  const folders = [
    path,
    ...gitFoldersOf(clone).filter((folder) => lstatSync(folder).isDirectory() && isReallyInside(folder, path)),
  ];
  for (const file of [transportConfig, ...folders.map((folder) => join(folder, "config.worktree"))]) {
    if (!lstatSync(file, { throwIfNoEntry: false })?.isFile()) continue;
    const config = readFileSync(file, "utf8");
    if (withoutCredentials(config) !== config) replaceFile(file, withoutCredentials(config));
  }
}
