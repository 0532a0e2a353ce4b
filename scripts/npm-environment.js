import path from "node:path";

/** What npm sets to describe this package and this script, and not the user's own settings. */
const scriptVariables =
  /^(INIT_CWD|npm_(package_.*|lifecycle_.*|command|execpath|node_execpath|config_(local_prefix|prefix|loglevel|user_agent)))$/;

/**
 * Goes back to the folder and the environment from which `npm run` was called. npm's own variables would otherwise
 * reach the checks of other repositories.
 */
export function undoNpmRun() {
  const callersFolder = process.env.INIT_CWD ?? process.cwd();
  process.chdir(callersFolder);
  process.env.PWD = callersFolder;
  if (!process.env.npm_lifecycle_event) return;

  for (const name of Object.keys(process.env)) if (scriptVariables.test(name)) delete process.env[name];

  // npm puts each node_modules/.bin above this package on the path, and last of all its node-gyp.
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const lastAdded = folders.findIndex((folder) => path.basename(folder) === "node-gyp-bin");
  process.env.PATH = folders.slice(lastAdded + 1).join(path.delimiter);
}

/** What the command that packs or installs this package was asked, which a nested install would obey as well. */
const installSettings = /^npm_config_(global|location|prefix|force|dry_run|json|include|omit|install_links)$/i;

export function clearInstallSettings() {
  for (const name of Object.keys(process.env)) if (installSettings.test(name)) delete process.env[name];
}
