import { randomUUID } from "node:crypto";
import { accessSync, constants, mkdirSync, realpathSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, isAbsolute, join, parse, resolve } from "node:path";
import { bytes, limits } from "@candyland/contracts";
import type { AttachmentSpec } from "../../config/settings/spec.ts";
import { badInput, messageOf } from "../../errors.ts";
import { asksToCommit } from "../../text/commit-request.ts";
import { normalizeKey } from "../../text/strings.ts";
import { readRegularFile } from "../../workspace/files/regular-file.ts";

/** An attachment that is not copied yet. `source` is the real path of the user's file. */
export interface NewAttachment extends AttachmentSpec {
  source: string;
}

/** A shell passes `<(command)` as such a path, which in the sidecar would name one of the sidecar's own open files. */
const DEVICE_PATH = /^\/(dev\/(?!shm\/)|proc\/)/;
const NOT_REGULAR = "is a device or a pipe, not a file. Save its contents to a file first";

/** Control characters, line breaks and the marks that reverse the direction of text. */
const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

const printable = (text: string) => text.replace(UNPRINTABLE, "_");

const refusal = (path: string, fault: string) => badInput(`--attach ${printable(path)}: ${fault}.`);

/** Checks the files without reading them, and chooses a place for each copy in a new folder under `root`. */
export function planAttachments(paths: string[], usersWords: string, root: string): NewAttachment[] {
  const files = [...new Set(paths)].map(inspect);
  const total = files.reduce((sum, file) => sum + file.bytes, 0);
  if (total > limits.attachmentBytes)
    throw badInput(
      `--attach: the files have ${bytes(total)} together, and the limit is ${bytes(limits.attachmentBytes)}.`,
    );

  const folder = join(root, randomUUID());
  const taken = new Set<string>();
  return files.map((file) => {
    const name = unusedName(file.name, taken);
    taken.add(normalizeKey(name));
    // Words that fit two files do not say which of them to commit.
    const hasNamesake = files.some((other) => other !== file && normalizeKey(other.name) === normalizeKey(file.name));
    return {
      ...file,
      name,
      path: join(folder, name),
      mayBeCommitted: !hasNamesake && asksToCommit(usersWords, name) === true,
    };
  });
}

function inspect(path: string): Pick<NewAttachment, "source" | "name" | "bytes"> {
  if (!isAbsolute(path)) throw refusal(path, "is not an absolute path");
  if (DEVICE_PATH.test(resolve(path))) throw refusal(path, NOT_REGULAR);
  const source = readablePath(path);
  const stats = statSync(source);
  if (stats.isDirectory()) throw refusal(path, "is a folder. Attach its files one by one");
  if (!stats.isFile()) throw refusal(path, NOT_REGULAR);
  if (stats.size > limits.attachmentBytes)
    throw refusal(path, `has ${bytes(stats.size)}, and the limit is ${bytes(limits.attachmentBytes)}`);
  return { source, name: printable(basename(path)).normalize(), bytes: stats.size };
}

function readablePath(path: string): string {
  try {
    accessSync(path, constants.R_OK);
    return realpathSync(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw refusal(path, code === "ENOENT" || code === "ENOTDIR" ? "does not exist" : `cannot be read (${code})`);
  }
}

/** Some file systems tell neither case nor the forms of an accent apart. */
function unusedName(wanted: string, taken: Set<string>): string {
  const { name: stem, ext } = parse(wanted);
  let name = wanted;
  for (let n = 2; taken.has(normalizeKey(name)); n++) name = `${stem}-${n}${ext}`;
  return name;
}

/** Makes the copies, and then the work that has them. If either fails, no copy stays. */
export function withCopies<Work>(attachments: NewAttachment[], createWork: () => Work): Work {
  try {
    for (const attachment of attachments) copy(attachment);
    return createWork();
  } catch (error) {
    for (const { path } of attachments) rmSync(dirname(path), { recursive: true, force: true });
    throw error;
  }
}

function copy({ source, path, bytes }: NewAttachment): void {
  const isUnchanged = statSync(source, { throwIfNoEntry: false })?.size === bytes;
  const file = isUnchanged && readRegularFile(source);
  if (!file) throw refusal(source, "changed during the launch. Try again once nothing writes to it");
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(path, file.bytes, { mode: 0o400, flush: true });
  } catch (error) {
    throw refusal(source, `could not be copied (${messageOf(error)})`);
  }
}
