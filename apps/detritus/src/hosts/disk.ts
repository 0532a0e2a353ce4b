import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import { writeFileSync as replaceFile } from "atomically";

const PRIVATE_FILE = 0o600;
const PRIVATE_FOLDER = 0o700;

/** Undefined if there is no such file. A byte order mark is kept, so that it can be written back. */
export function readText(file: string): string | undefined {
  if (!isOccupied(file)) return undefined;
  const bytes = readFileSync(file);
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch (cause) {
    throw new Error("it is not UTF-8 text", { cause });
  }
}

export interface SettingsText {
  byteOrderMark: string;
  text: string;
}

/** A settings file's text as a parser takes it, and the mark to write back in front of it. */
export function readSettings(file: string): SettingsText | undefined {
  const text = readText(file);
  if (text === undefined) return undefined;
  return text.startsWith("\uFEFF") ? { byteOrderMark: "\uFEFF", text: text.slice(1) } : { byteOrderMark: "", text };
}

/** Unlike `existsSync`, this is true for a broken symbolic link. */
export const isOccupied = (file: string): boolean => lstatSync(file, { throwIfNoEntry: false }) !== undefined;

/** Without `mode`, an existing file keeps its own. If the disk fills up, it throws and the old file stays. */
export function writeAtomically(file: string, contents: string | Buffer, mode?: number): void {
  // The library ignores a write that is cut short, so Node writes the temporary file and the library only swaps it in.
  replaceFile(file, undefined, { mode, tmpCreated: (temporary) => writeFileSync(temporary, contents) });
}

/** Every change that set-up makes to a host's files. In a dry run it makes none. */
export class Disk {
  /** The folders that set-up created, now or earlier. */
  readonly folders: Set<string>;
  readonly #backups: string;
  readonly #dryRun: boolean;

  constructor(options: { folders: string[]; backups: string; dryRun: boolean }) {
    this.folders = new Set(options.folders);
    this.#backups = options.backups;
    this.#dryRun = options.dryRun;
  }

  /** Replaces the file atomically. It keeps its mode, and a link to it stays a link. */
  write(file: string, text: string): void {
    const isNew = !existsSync(file);
    if (!isNew) accessSync(file, constants.W_OK);
    if (this.#dryRun) return;
    this.#makeFolder(path.dirname(file));
    // A new file is private, because hosts later store API keys in their settings.
    writeAtomically(file, text, isNew ? PRIVATE_FILE : undefined);
  }

  /** Also removes the parent folders that set-up created, if they are now empty. */
  remove(file: string): void {
    if (this.#dryRun) return;
    rmSync(file, { force: true });
    for (let folder = path.dirname(file); this.folders.has(folder); folder = path.dirname(folder)) {
      if (existsSync(folder) && readdirSync(folder).length > 0) return;
      if (existsSync(folder)) rmdirSync(folder);
      this.folders.delete(folder);
    }
  }

  /** Copies the file, if there is one, and returns where to. Its folder's name tells two files of one name apart. */
  backUp(file: string, label: string): string | undefined {
    if (this.#dryRun || !existsSync(file)) return undefined;
    const copy = path.join(this.#backups, label, path.basename(path.dirname(file)), path.basename(file));
    mkdirSync(path.dirname(copy), { recursive: true, mode: PRIVATE_FOLDER });
    writeAtomically(copy, readFileSync(file), PRIVATE_FILE);
    return copy;
  }

  #makeFolder(folder: string): void {
    if (existsSync(folder)) return;
    this.#makeFolder(path.dirname(folder));
    mkdirSync(folder);
    this.folders.add(folder);
  }
}
