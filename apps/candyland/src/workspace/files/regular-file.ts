import { closeSync, constants, fstatSync, openSync, readFileSync, readlinkSync, realpathSync } from "node:fs";
import { join } from "node:path";

const FLAGS = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;

/**
 * Opens a file in a folder that an agent can write to. Undefined unless it is a regular file: a link could lead to what
 * the sandbox hides, and a named pipe would never end.
 */
function openRegularFile(path: string): number | undefined {
  let file: number;
  try {
    file = openSync(path, FLAGS);
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "ELOOP", "ENXIO"].includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw error;
  }
  if (fstatSync(file).isFile()) return file;
  closeSync(file);
  return undefined;
}

/** Like that, but no folder between `root` and the file may be a link either. */
export function openWithin(root: string, path: string): number | undefined {
  const file = openRegularFile(join(root, path));
  if (file === undefined) return undefined;
  // Linux names what was really opened, whatever has been swapped since.
  const opened =
    process.platform === "linux" ? readlinkSync(`/proc/self/fd/${file}`) : realpathSync.native(join(root, path));
  if (opened === join(realpathSync.native(root), path)) return file;
  closeSync(file);
  return undefined;
}

export function readRegularFile(path: string): { bytes: Buffer; modified: number } | undefined {
  const file = openRegularFile(path);
  if (file === undefined) return undefined;
  try {
    return { modified: fstatSync(file).mtimeMs, bytes: readFileSync(file) };
  } finally {
    closeSync(file);
  }
}

export const readRegularText = (path: string): string | undefined => readRegularFile(path)?.bytes.toString();

/** The contents of the file that `openWithin` opens. */
export function readWithin(root: string, path: string): Buffer | undefined {
  const file = openWithin(root, path);
  if (file === undefined) return undefined;
  try {
    return readFileSync(file);
  } finally {
    closeSync(file);
  }
}
