import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { bytes } from "@candyland/contracts";
import { z } from "zod";
import { isInside } from "../../config/paths.ts";
import { occursIn } from "../../config/secrets/variables.ts";
import type { RepoSpec } from "../../config/settings/spec.ts";
import { Blocked } from "../../errors.ts";
import type { Checkout } from "../clone/checkout/checkout.ts";
import type { Clone } from "../clone/clone.ts";
import type { Hook } from "../clone/hooks.ts";
import { replaceFile } from "../files/replace-file.ts";
import { Commits } from "../git/commits.ts";
import { filesToCopy, isUsualPlaceOfSecrets, secretsInCopies } from "../setup/copied-files.ts";
import { RelativePath } from "../transfer/names.ts";

const MOST_BYTES = 5_000_000;
/** Husky has git run the scripts of this folder, which call their namesakes in the folder above. */
const HUSKY_FOLDER = "_";

/** The user's hooks, and the files beside them, which they may call. */
export const HookFiles = z.object({
  /** Where they are in the checkout. Null if they are in its git folder, or elsewhere. */
  root: RelativePath.nullable(),
  isHusky: z.boolean(),
  files: z.array(z.object({ path: RelativePath, base64: z.base64(), isExecutable: z.boolean() })),
});
type HookFiles = z.infer<typeof HookFiles>;

export interface RepoOfUser {
  spec: RepoSpec;
  checkout: Checkout;
  clone: Clone;
}

export const cannotTravel = ({ name }: RepoSpec, cause: string) =>
  new Blocked("not-remote", `${name} cannot be built on a worker: ${cause}`);

const slashed = (path: string) => path.replaceAll(sep, "/");

/** The files in a folder, and the links to files, at any depth. */
export function filesUnder(root: string, folder = ""): string[] {
  const entries = existsSync(join(root, folder)) ? readdirSync(join(root, folder), { withFileTypes: true }) : [];
  return entries.flatMap((entry) => {
    const path = slashed(join(folder, entry.name));
    if (!RelativePath.safeParse(path).success) return [];
    if (entry.isDirectory()) return filesUnder(root, path);
    return statSync(join(root, path), { throwIfNoEntry: false })?.isFile() ? [path] : [];
  });
}

/** Throws if a hook cannot travel, since Candyland never skips one. */
export async function hookFilesOf(repo: RepoOfUser, hooks: Hook[]): Promise<HookFiles> {
  const { spec, checkout } = repo;
  const configured = hooks.find(({ commands }) => commands.length > 0);
  if (configured) {
    const remedy = "Make it a script in the hooks folder.";
    throw cannotTravel(spec, `its ${configured.event} hook is a command in git's settings. ${remedy}`);
  }
  const scripts = hooks.flatMap(({ file }) => file ?? []);
  if (!scripts[0]) return { root: null, isHusky: false, files: [] };

  const folder = dirname(scripts[0]);
  const isHusky = basename(folder) === HUSKY_FOLDER && !isInside(checkout.path, dirname(folder));
  const root = isHusky ? dirname(folder) : folder;
  const beside = isInside(checkout.path, root) ? [] : await withoutPrivateFiles(repo, root);
  const paths = [...new Set([...scripts.map((script) => slashed(relative(root, script))), ...beside])];
  await requireFitToSend(repo, root, paths);
  const files = paths.map((path) => ({
    path,
    base64: readFileSync(join(root, path), "base64"),
    isExecutable: scripts.includes(join(root, path)) || (statSync(join(root, path)).mode & 0o111) !== 0,
  }));
  return { root: RelativePath.safeParse(slashed(relative(checkout.path, root))).data ?? null, isHusky, files };
}

async function withoutPrivateFiles({ spec, checkout }: RepoOfUser, root: string): Promise<string[]> {
  const copied = (await filesToCopy(checkout, spec.settings.copy)).map((file) => join(checkout.path, file));
  return filesUnder(root).filter(
    (path) => !path.endsWith(".sample") && !isUsualPlaceOfSecrets(path) && !copied.includes(join(root, path)),
  );
}

async function requireFitToSend({ spec, clone }: RepoOfUser, root: string, paths: string[]): Promise<void> {
  const size = paths.reduce((sum, path) => sum + statSync(join(root, path)).size, 0);
  if (size > MOST_BYTES)
    throw cannotTravel(spec, `its hooks in ${root} have ${bytes(size)}, and the limit is ${bytes(MOST_BYTES)}.`);

  const { secrets } = secretsInCopies({ path: root }, paths);
  if (secrets.length === 0) return;
  const values = secrets.map(({ value }) => value);
  const committed = await new Commits(clone).linesWith(values, [spec.baseCommit]);
  const secret = secrets.find((secret) => !occursIn(committed, secret));
  if (secret) throw cannotTravel(spec, `its hooks in ${root} hold a secret (${secret.name}). Move it to a variable.`);
}

const rootIn = (mirror: string, { root }: HookFiles) => join(mirror, root ?? ".git/hooks");

export const hooksPathIn = (mirror: string, hooks: HookFiles): string =>
  join(rootIn(mirror, hooks), hooks.isHusky ? HUSKY_FOLDER : "");

/** Makes the hooks of a mirror the user's, also where its commit has others. Runs may be calling them meanwhile. */
export function placeHookFiles(mirror: string, hooks: HookFiles): void {
  const root = rootIn(mirror, hooks);
  const others = filesUnder(root).filter((file) => !hooks.files.some(({ path }) => path === file));
  for (const file of others) rmSync(join(root, file));
  for (const { path, base64, isExecutable } of hooks.files) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    replaceFile(join(root, path), Buffer.from(base64, "base64"), isExecutable ? 0o700 : 0o600);
  }
}
