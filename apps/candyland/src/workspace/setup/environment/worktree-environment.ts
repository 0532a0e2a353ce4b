import { type Dirent, existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { mkdir, rm, symlink } from "node:fs/promises";
import { basename, delimiter, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { type Env, findProgram } from "@candyland/process";
import { placeOf, relocated } from "../../../config/environment/environment.ts";
import { AS_IN_WORKTREE, shellSearchPaths } from "../../../config/environment/search-paths.ts";
import { isInside } from "../../../config/paths.ts";
import type { RepoSpec } from "../../../config/settings/spec.ts";
import { shellQuoted } from "../../../text/strings.ts";
import { foldersIn } from "../../files/folders.ts";
import { replaceFile } from "../../files/replace-file.ts";
import { statePathOf } from "../../worktrees/state-folder.ts";
import { composeProjectOf } from "./compose.ts";
import { siteCustomization } from "./python-imports.ts";

/** Whether Poetry or Cargo has written to its folder beside the worktree. Those folders are deleted before reuse. */
export const hasExternalBuilds = (gitFolder: string): boolean => listing(statePathOf(gitFolder, "builds")).length > 0;

/** Candyland itself runs these programs in a worktree, so they are never redirected to the worktree's code. */
const OWN_PROGRAMS = /^(git|gh|glab|claude|codex|opencode|docker)$/;
const PYTHON_RUNNERS = /^(python[\d.]*|py\.?test|coverage)$/;

const isDependency = (parts: string[]) => parts.some((part) => /^(node_modules|\.?venv|\.git)$/.test(part));
const entriesOf = (list: string | undefined) =>
  [...new Set(list?.split(delimiter))].filter((entry) => isAbsolute(entry));
const prepended = (folder: string, list: string | undefined) => (list ? folder + delimiter + list : folder);

/** Returns `fallback` on any error, since the user's folders may be unreadable or contain dangling links. */
function orElse<T>(fallback: T, read: () => T): T {
  try {
    return read();
  } catch {
    return fallback;
  }
}

const listing = (folder: string) => orElse<Dirent[]>([], () => readdirSync(folder, { withFileTypes: true }));

/** The checkout and the user's other worktrees of that repository, except any that contains the home folder. */
function checkoutsOf({ path, gitDir }: Pick<RepoSpec, "path" | "gitDir">, env: Env): string[] {
  const linked = foldersIn(join(gitDir, "worktrees")).flatMap((name) => {
    const folder = join(gitDir, "worktrees", name);
    return orElse([], () => [dirname(resolve(folder, readFileSync(join(folder, "gitdir"), "utf8").trim()))]);
  });
  const all = new Set([path, ...(basename(gitDir) === ".git" ? [dirname(gitDir)] : []), ...linked]);
  const projects = [...all].filter((checkout) => !isInside(env.HOME ?? env.USERPROFILE ?? "", checkout));
  return projects.sort((a, b) => b.length - a.length);
}

/** A link of the user's that points into the repo, such as `npm link` creates. `target` is relative to the repo. */
interface LinkIntoRepo {
  name: string;
  target: string;
}

/** The variables that make commands run a worktree's own code, and keep them away from the user's containers. */
export class WorktreeEnvironment {
  readonly #checkouts: string[];
  readonly #programs: LinkIntoRepo[];
  readonly #packages: LinkIntoRepo[];

  /** `pool` contains Candyland's worktrees of the repo. `otherCheckouts` are those of the work's other repos. */
  constructor(
    repo: Pick<RepoSpec, "path" | "gitDir">,
    private readonly pool: string,
    private readonly env: Env,
    private readonly otherCheckouts: string[] = [],
  ) {
    this.#checkouts = checkoutsOf(repo, env);
    this.#programs = entriesOf(env.PATH).flatMap((folder) =>
      this.#linksIn(folder).filter(({ name }) => !OWN_PROGRAMS.test(name) && this.#isFirstOnPath(folder, name)),
    );
    this.#packages = entriesOf(env.NODE_PATH).flatMap((folder) => {
      const scopes = listing(folder).flatMap(({ name }) => (name.startsWith("@") ? [name] : []));
      return ["", ...scopes].flatMap((scope) => this.#linksIn(folder, scope));
    });
  }

  /** Returns the variables, and writes the files that they refer to into the worktree's state folder. */
  async prepare(worktree: string, gitFolder: string): Promise<Env> {
    const [folder, builds] = [statePathOf(gitFolder, "environment"), statePathOf(gitFolder, "builds")];
    const python = join(folder, "python");
    await mkdir(python, { recursive: true });
    const redirection = { worktree, checkouts: this.#checkouts, pool: this.pool };
    replaceFile(join(python, "sitecustomize.py"), siteCustomization(redirection));
    // Paths into another repo are redirected to a missing folder, so that a command fails visibly and cannot change the
    // user's files.
    const others = this.otherCheckouts.map((path) => [path, join(folder, "not-in-this-repo", basename(path))] as const);
    const variables: Env = {
      ...relocated(this.env, new Map([...others, ...this.#checkouts.map((path) => [path, worktree] as const)])),
      COMPOSE_PROJECT_NAME: composeProjectOf(gitFolder),
      PYTHONPATH: prepended(python, this.env.PYTHONPATH),
      // Poetry would otherwise keep a virtualenv for this path for ever, and reuse it.
      POETRY_VIRTUALENVS_PATH: join(builds, "virtualenvs"),
      ...(await this.#wrapPrograms(join(folder, "bin"), worktree, python)),
      ...(await this.#linkPackages(join(folder, "packages"), worktree)),
      ...this.#cargoFolders(builds),
      ...this.#miseTrust(worktree),
      // An agent's `npm install` would otherwise remove the development dependencies that set-up installed.
      ...(this.env.NODE_ENV === "production" && { npm_config_include: "dev" }),
    };
    return { ...variables, ...this.#searchPaths(worktree, variables) };
  }

  /** Redirects the shell's search paths from the checkout to the worktree, and adds what `variables` prepends. */
  #searchPaths(worktree: string, variables: Env): Env {
    const changed = Object.entries(shellSearchPaths(this.env)).flatMap(([name, value]) => {
      const kept = this.env[name]?.split(delimiter) ?? [];
      const entries = value.split(delimiter).flatMap((entry) => {
        const within = placeOf(entry, this.#checkouts)?.within;
        if (within === undefined) return kept.includes(entry) ? [entry] : [];
        // The work relies on dependency folders, such as a virtualenv in another of the user's worktrees.
        return kept.includes(entry) && isDependency(within.split(sep)) ? [entry] : [join(worktree, within)];
      });
      if (entries.join(delimiter) === kept.join(delimiter)) return [];
      const added = variables[name]?.split(delimiter).slice(0, 1) ?? [];
      // Wrappers and links need only precede the entries outside the worktree. `sitecustomize` must come first.
      const firstOther = entries.findIndex((entry) => !isInside(entry, worktree));
      const list = entries.toSpliced(name === "PYTHONPATH" ? 0 : Math.max(0, firstOther), 0, ...added);
      return [[AS_IN_WORKTREE + name, list.join(delimiter)]];
    });
    return Object.fromEntries(changed);
  }

  #isFirstOnPath(folder: string, name: string): boolean {
    return findProgram(name, this.env) === join(folder, name);
  }

  #linksIn(folder: string, scope = ""): LinkIntoRepo[] {
    const links = listing(join(folder, scope)).filter((entry) => entry.isSymbolicLink());
    const roots = [this.pool, ...this.#checkouts];
    return links.flatMap(({ name }) => {
      const real = orElse("", () => realpathSync.native(join(folder, scope, name)));
      const root = roots.find((root) => isInside(real, root));
      if (!root) return [];
      const parts = relative(root, real)
        .split(sep)
        .slice(root === this.pool ? 2 : 0);
      return isDependency(parts) ? [] : [{ name: join(scope, name), target: parts.join(sep) }];
    });
  }

  /** Uses scripts, since with a link whose target the work deleted, the shell would run the checkout's program. */
  async #wrapPrograms(bin: string, worktree: string, python: string): Promise<Env> {
    // A command that sets PYTHONPATH itself would otherwise lose the redirection.
    const withRedirection = `PYTHONPATH=${shellQuoted(python)}\${PYTHONPATH:+:$PYTHONPATH}`;
    const scripts = [
      ...this.#pythonRunners().map((file) => [basename(file), `${withRedirection} exec ${shellQuoted(file)}`] as const),
      ...this.#programs.map(({ name, target }) => [name, `exec ${shellQuoted(join(worktree, target))}`] as const),
    ];
    if (scripts.length === 0 || process.platform === "win32") return {};
    await rm(bin, { recursive: true, force: true });
    await mkdir(bin);
    for (const [name, command] of scripts) replaceFile(join(bin, name), `#!/bin/sh\n${command} "$@"\n`, 0o700);
    return { PATH: prepended(bin, this.env.PATH) };
  }

  /**
   * The Python programs of the active virtualenv or conda environment. A version manager's shim is not wrapped, since
   * it would call the wrapper again.
   */
  #pythonRunners(): string[] {
    const isEnvironment = (bin: string) =>
      ["pyvenv.cfg", "conda-meta"].some((marker) => existsSync(join(bin, "..", marker)));
    return entriesOf(this.env.PATH)
      .filter(isEnvironment)
      .flatMap((bin) =>
        listing(bin)
          .filter(({ name }) => PYTHON_RUNNERS.test(name) && this.#isFirstOnPath(bin, name))
          .map(({ name }) => join(bin, name)),
      );
  }

  async #linkPackages(folder: string, worktree: string): Promise<Env> {
    if (this.#packages.length === 0) return {};
    await rm(folder, { recursive: true, force: true });
    for (const [name, target] of new Map(this.#packages.toReversed().map(({ name, target }) => [name, target]))) {
      await mkdir(dirname(join(folder, name)), { recursive: true });
      await symlink(join(worktree, target), join(folder, name), "junction");
    }
    return { NODE_PATH: prepended(folder, this.env.NODE_PATH) };
  }

  /** mise trusts a config by its path, and its shims fail under one that it does not trust. */
  #miseTrust(worktree: string): Env {
    const { MISE_TRUSTED_CONFIG_PATHS: trusted, PATH = "" } = this.env;
    const usesMise = findProgram("mise", this.env) || /\bmise[\\/]shims\b/.test(PATH);
    return usesMise ? { MISE_TRUSTED_CONFIG_PATHS: prepended(dirname(worktree), trusted) } : {};
  }

  /** Cargo compares file times, so in a shared build folder it would mistake another copy's build for its own. */
  #cargoFolders(folder: string): Env {
    const { CARGO_HOME, HOME = "", CARGO_TARGET_DIR, CARGO_BUILD_TARGET_DIR, CARGO_BUILD_BUILD_DIR } = this.env;
    const home = CARGO_HOME ?? join(HOME, ".cargo");
    const config = ["config.toml", "config"].map((name) => orElse("", () => readFileSync(join(home, name), "utf8")));
    const isShared = (key: string, value: string | undefined) =>
      value ? isAbsolute(value) : new RegExp(`^\\s*(build\\.)?${key}\\s*=`, "m").test(config.join("\n"));
    return {
      ...(isShared("target-dir", CARGO_TARGET_DIR ?? CARGO_BUILD_TARGET_DIR) && {
        CARGO_TARGET_DIR: join(folder, "cargo-target"),
      }),
      ...(isShared("build-dir", CARGO_BUILD_BUILD_DIR) && { CARGO_BUILD_BUILD_DIR: join(folder, "cargo-build") }),
    };
  }
}
