import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { RepoSpec } from "../../config/settings/spec.ts";
import { Checkout } from "../clone/checkout/checkout.ts";
import type { Clone } from "../clone/clone.ts";
import type { Clones } from "../clone/clones.ts";
import { removeFolder } from "../files/folders.ts";
import { readRegularText } from "../files/regular-file.ts";
import { replaceFile } from "../files/replace-file.ts";
import { type ConfigEntry, writeConfig } from "../git/config.ts";
import type { Git } from "../git/git.ts";
import { asPackedRefs, packedRefsOf, type Refs, readRef } from "../git/reading/ref-files.ts";
import { adoptBoundary, copyBoundary } from "../transfer/shallow.ts";
import type { CheckoutSettings } from "./checkout-settings.ts";
import { configEntriesOf } from "./git-config.ts";
import { filesUnder, hooksPathIn, placeHookFiles } from "./hook-files.ts";
import { withTags } from "./tags.ts";

/** These files are in the mirror's git folder. The first is written last, and again at each use. */
const LAST_USED = "last-used";
const OPERATORS_FILES = "operators-files";

/**
 * A repository on a worker that stands in for the user's checkout, so that a build reads from it what it would read
 * there. It borrows the objects of its clone. Its contents come from a sidecar, so it never holds a symbolic link, and
 * no hook or filter runs in it.
 */
export class Mirror {
  readonly gitDir: string;
  readonly clone: Clone;
  readonly #checkout: Checkout;
  /** Sees none of the operator's settings, and so none of their filters. */
  readonly #git: Git;

  constructor(
    readonly path: string,
    clones: Clones,
    git: Git,
  ) {
    this.gitDir = join(path, ".git");
    this.clone = clones.of(this.gitDir, git);
    this.#checkout = new Checkout(path, git);
    const nowhere = join(this.gitDir, "no-settings");
    this.#git = git.withoutTimeout().in(path, {
      HOME: nowhere,
      XDG_CONFIG_HOME: nowhere,
      GIT_CONFIG_GLOBAL: nowhere,
      GIT_CONFIG_NOSYSTEM: "1",
      GIT_CONFIG_COUNT: "0",
      GIT_DEFAULT_REF_FORMAT: "files",
    });
  }

  /** Undefined unless the mirror is complete. */
  get lastUsed(): number | undefined {
    return statSync(join(this.gitDir, LAST_USED), { throwIfNoEntry: false })?.mtimeMs;
  }

  /** Creates the mirror and its clone if they are missing, so that the clone can receive commits. */
  async open(spec: RepoSpec, settings: CheckoutSettings): Promise<void> {
    const { clone } = this;
    const format = settings.base.length === 40 ? "sha1" : "sha256";
    const isUsable = this.#read(LAST_USED) === format && existsSync(clone.path);
    if (!isUsable) {
      await this.remove();
      mkdirSync(this.path, { recursive: true, mode: 0o700 });
      await this.#git.read(["init", "--quiet", "--template=", `--object-format=${format}`]);
    }
    this.#configure(spec, settings, format);
    if (!isUsable || (spec.usesLfs && !existsSync(clone.lfsStorage)))
      await clone.syncConfig(this.#checkout, spec.usesLfs, []);
    this.#write("objects/info/alternates", `${join(clone.path, "objects")}\n`);
    adoptBoundary(clone, settings.shallow);
    copyBoundary(clone, this.gitDir);
    writeFileSync(join(this.gitDir, LAST_USED), format);
  }

  /** Gives the mirror its refs and files, once the clone has the base. `operatorsFolder` has those that never travel. */
  async fill(spec: RepoSpec, settings: CheckoutSettings, operatorsFolder: string): Promise<void> {
    copyBoundary(this.clone, this.gitDir);
    const refs = await withTags(this.#git, this.clone, packedRefsOf(this.gitDir), settings.base, settings.tags);
    this.#write("packed-refs", asPackedRefs(new Map([...refs, ...branchesOf(spec, settings)])));
    const { remote, defaultBranch } = spec;
    if (remote && defaultBranch && settings.accepted)
      this.#write(`refs/remotes/${remote}/HEAD`, `ref: refs/remotes/${remote}/${defaultBranch}\n`);

    await recordBase(this.clone, spec, settings.base);
    await this.#checkOut(settings.accepted ?? settings.base);
    placeHookFiles(this.path, settings.hooks);
    replaceFile(join(this.path, ".worktreeinclude"), settings.includePatterns.join("\n"));
    this.#copyOperatorsFiles(operatorsFolder);
  }

  async remove(): Promise<void> {
    rmSync(join(this.gitDir, LAST_USED), { force: true });
    for (const folder of [this.clone.worktreesFolder, this.clone.path, this.path]) await removeFolder(folder);
  }

  #configure({ remote }: RepoSpec, settings: CheckoutSettings, format: string): void {
    const { excludes, attributes } = settings;
    this.#write("info/exclude", excludes.repo);
    this.#write("info/attributes", attributes.repo);
    const sha256: ConfigEntry[] = [
      ["core.repositoryformatversion", "1"],
      ["extensions.objectFormat", "sha256"],
    ];
    // The mirror is its own remote, so that the name works and nothing reaches the user's.
    const ownRemote: ConfigEntry[] = [
      [`remote.${remote}.url`, this.path],
      [`remote.${remote}.fetch`, `+refs/heads/*:refs/remotes/${remote}/*`],
    ];
    writeConfig(join(this.gitDir, "config"), [
      ...(format === "sha256" ? sha256 : []),
      ...(remote ? ownRemote : []),
      ...configEntriesOf(settings.config),
      ["core.symlinks", "false"],
      ["core.hooksPath", hooksPathIn(this.path, settings.hooks)],
      ["core.excludesFile", this.#write("info/users-excludes", excludes.user)],
      ["core.attributesFile", this.#write("info/users-attributes", attributes.user)],
      ["commit.gpgSign", "false"],
      ["tag.gpgSign", "false"],
    ]);
  }

  async #checkOut(commit: string): Promise<void> {
    if (this.#read("HEAD") === `${commit}\n`) return;
    // Only a worker that was killed can have left this lock.
    rmSync(join(this.gitDir, "index.lock"), { force: true });
    await this.#git.read(["read-tree", "--reset", "-u", commit], { config: [["core.hooksPath", "/dev/null"]] });
    this.#write("HEAD", `${commit}\n`);
  }

  #copyOperatorsFiles(folder: string): void {
    const files = filesUnder(folder);
    const earlier = this.#read(OPERATORS_FILES)?.split("\0").filter(Boolean) ?? [];
    for (const file of earlier.filter((file) => !files.includes(file))) rmSync(join(this.path, file), { force: true });
    this.#write(OPERATORS_FILES, files.join("\0"));
    for (const file of files) {
      const [original, copy] = [join(folder, file), join(this.path, file)];
      mkdirSync(dirname(copy), { recursive: true });
      replaceFile(copy, readFileSync(original), statSync(original).mode & 0o700);
    }
  }

  #read(name: string): string | undefined {
    return readRegularText(join(this.gitDir, name));
  }

  /** Writes a file in the git folder, and returns its path. */
  #write(name: string, text: string): string {
    const file = join(this.gitDir, name);
    mkdirSync(dirname(file), { recursive: true });
    replaceFile(file, text);
    return file;
  }
}

/** Shows worktrees the base's tip as a fetch would. A run that goes on from an older base does not move it back. */
export async function recordBase({ git, path }: Clone, { remote, base }: RepoSpec, commit: string): Promise<void> {
  if (!remote) return;
  const ref = `refs/remotes/${remote}/${base}`;
  const known = readRef(path, ref);
  if (known === commit || (known && (await git.succeeds(["merge-base", "--is-ancestor", commit, known])))) return;
  // No flow reads it, so it may fail, as when an earlier base was `release` and this one is `release/2`.
  await git.tryRun(["update-ref", ref, commit]);
}

/** Checks and hooks compare with these, as in `git diff origin/main`. No flow reads them. */
function branchesOf({ base, defaultBranch, remote }: RepoSpec, settings: CheckoutSettings): Refs {
  const tips = new Map([[base, settings.base]]);
  if (defaultBranch && settings.accepted) tips.set(defaultBranch, settings.accepted);
  const prefixes = ["refs/heads/", ...(remote ? [`refs/remotes/${remote}/`] : [])];
  return new Map(prefixes.flatMap((prefix) => [...tips].map(([name, commit]) => [prefix + name, commit])));
}
