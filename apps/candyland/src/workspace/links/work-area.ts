import { writeFile } from "node:fs/promises";
import { dirname, join, posix, relative, resolve } from "node:path";
import { type Env, findProgram } from "@candyland/process";
import type { Root } from "../clone/root.ts";
import { replaceIn } from "../files/confined.ts";
import { readWithin } from "../files/regular-file.ts";
import { runCommand } from "../setup/run-command.ts";
import type { Worktree } from "../worktrees/worktree.ts";

export class FailedCommand extends Error {
  constructor(
    readonly command: string,
    readonly output: string,
  ) {
    super(`${command}\n${output.slice(-4000)}`);
  }
}

/** `folder` and each folder above it, up to the repo's root. */
export const foldersUpFrom = (folder: string): string[] =>
  folder === "." ? [folder] : [folder, ...foldersUpFrom(posix.dirname(folder))];

/**
 * A worktree and the folder around it, in which a link is made or a library is built. Commands run in the worktree's
 * sandbox, and no symbolic link leads a read or a write elsewhere. A relative path starts at the worktree.
 */
export class WorkArea {
  readonly path: string;
  /** git does not see this folder, and it is emptied before the worktree is reused. */
  readonly around: string;
  readonly #finished = new Set<string>();

  /** `checks` are the repo's check commands. */
  constructor(
    readonly worktree: Worktree,
    readonly checks: string[],
    private readonly timeoutMs: number,
  ) {
    this.path = worktree.path;
    this.around = dirname(worktree.path);
  }

  /** Returns the command's output, or throws `FailedCommand`. */
  async run(command: string, folder = ".", env: Env = {}): Promise<string> {
    const options = { cwd: resolve(this.path, folder), env, isSetup: true };
    const { passed, output } = await runCommand(this.worktree, command, this.timeoutMs, options);
    if (!passed) throw new FailedCommand(command, output);
    return output;
  }

  /** Several packages may share one build or one lockfile. */
  async runOnce(command: string, folder = ".", env: Env = {}): Promise<void> {
    const key = `${folder}\0${command}`;
    if (!this.#finished.has(key)) await this.run(command, folder, env);
    this.#finished.add(key);
  }

  hasProgram(name: string): boolean {
    return findProgram(name, this.worktree.git.env) !== undefined;
  }

  readBytes(path: string): Buffer | undefined {
    return readWithin(this.around, this.#fromAround(path));
  }

  read(path: string): string | undefined {
    const text = this.readBytes(path)?.toString();
    return text?.replace(/^\uFEFF/, "");
  }

  /** Without `contents`, deletes the file or folder. */
  async write(path: string, contents: string | Buffer | undefined): Promise<void> {
    const write = contents === undefined ? undefined : (file: string) => writeFile(file, contents);
    await replaceIn(this.around, this.#fromAround(path), write);
  }

  /** The nearest folder, from `folder` upwards, that has one of these files, and the ones that it has. */
  nearest(folder: string, names: string[]): { folder: string; names: string[] } | undefined {
    return foldersUpFrom(folder)
      .map((folder) => ({ folder, names: names.filter((name) => this.readBytes(join(folder, name))) }))
      .find(({ names }) => names.length > 0);
  }

  /** The worktree's files as they are now, without the ignored ones. */
  get files(): Pick<Root, "paths" | "read"> {
    return {
      paths: () => this.worktree.listFiles("--cached", "--others", "--exclude-standard", "--deduplicate"),
      read: async (file) => this.read(file),
    };
  }

  #fromAround(path: string): string {
    return relative(this.around, resolve(this.path, path));
  }
}
