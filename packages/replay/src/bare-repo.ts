import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "@candyland/process";
import { commitFiles, type Files, git, gitOutput } from "./git.ts";

const COLLEAGUE = {
  GIT_AUTHOR_NAME: "Colleague",
  GIT_AUTHOR_EMAIL: "colleague@example.com",
  GIT_COMMITTER_NAME: "Colleague",
  GIT_COMMITTER_EMAIL: "colleague@example.com",
};

/** Hooks of a bare repo run in its folder. Pushes by `commit` set the variable and always get through. */
const PRE_RECEIVE_HOOK = `#!/bin/sh
if [ -f refusal ] && [ -z "$COLLEAGUE_PUSH" ]; then cat refusal >&2; exit 1; fi
`;

/** A remote, seen from its own side. */
export class BareRepo {
  readonly env: Env;

  constructor(
    readonly path: string,
    readonly defaultBranch: string,
  ) {
    this.env = { PATH: process.env.PATH ?? "", HOME: path, GIT_CONFIG_NOSYSTEM: "1", ...COLLEAGUE };
  }

  async init(): Promise<this> {
    mkdirSync(join(this.path, "hooks"), { recursive: true });
    writeFileSync(join(this.path, "hooks", "pre-receive"), PRE_RECEIVE_HOOK, { mode: 0o755 });
    await this.git("init", "--quiet", "--bare", "--initial-branch", this.defaultBranch);
    return this;
  }

  git(...args: string[]): Promise<string> {
    return git(this.path, this.env, ...args);
  }

  /** The commit of each branch, by name. */
  async branches(): Promise<Record<string, string>> {
    const lines = await this.git("for-each-ref", "--format=%(refname:strip=2) %(objectname)", "refs/heads");
    return Object.fromEntries(lines ? lines.split("\n").map((line) => line.split(" ")) : []);
  }

  /** The text of every file at a branch or commit. */
  async files(ref = this.defaultBranch): Promise<Record<string, string>> {
    const paths = (await this.git("ls-tree", "-r", "-z", "--name-only", ref)).split("\0").filter(Boolean);
    const files: Record<string, string> = {};
    for (const path of paths) files[path] = await gitOutput(this.path, this.env, "show", `${ref}:${path}`);
    return files;
  }

  /** Adds someone else's commit. A new branch starts from the default one. */
  async commit(files: Files, { branch = this.defaultBranch, message = "Change things meanwhile" } = {}) {
    const clone = mkdtempSync(`${this.path}-clone-`);
    const start = branch in (await this.branches()) ? ["--branch", branch] : [];
    await this.git("clone", "--quiet", ...start, ".", clone);
    await commitFiles(clone, this.env, files, message);
    await git(clone, { ...this.env, COLLEAGUE_PUSH: "1" }, "push", "--quiet", "origin", `HEAD:refs/heads/${branch}`);
    rmSync(clone, { recursive: true });
    return this.git("rev-parse", `refs/heads/${branch}`);
  }

  refusePushes(message: string): void {
    writeFileSync(join(this.path, "refusal"), `${message}\n`);
  }

  acceptPushes(): void {
    rmSync(join(this.path, "refusal"), { force: true });
  }
}
