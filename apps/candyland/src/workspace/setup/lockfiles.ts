export interface Lockfile {
  /** The command that updates the lockfile to match the manifest, changing as little as possible. */
  regenerate: string;
}

const npmLock = { regenerate: "npm install --package-lock-only --ignore-scripts" };
const bunLock = { regenerate: "bun install" };

export const lockfiles: Record<string, Lockfile> = {
  "pnpm-lock.yaml": { regenerate: "pnpm install --lockfile-only --no-frozen-lockfile" },
  "yarn.lock": { regenerate: "yarn install" },
  "bun.lock": bunLock,
  "bun.lockb": bunLock,
  "package-lock.json": npmLock,
  "npm-shrinkwrap.json": npmLock,
  "Cargo.lock": { regenerate: "cargo update --workspace" },
  "go.sum": { regenerate: "go mod tidy" },
  "uv.lock": { regenerate: "uv lock" },
  "poetry.lock": { regenerate: "poetry lock" },
  "Gemfile.lock": { regenerate: "bundle lock" },
  "Pipfile.lock": { regenerate: "pipenv lock" },
  "composer.lock": { regenerate: "composer update --lock --no-install" },
};

export const lockfileAt = (path: string): Lockfile | undefined => {
  const name = path.split("/").at(-1) ?? "";
  return Object.hasOwn(lockfiles, name) ? lockfiles[name] : undefined;
};
