import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import type { Env } from "@candyland/process";
import { lstatOf } from "../config/paths.ts";
import { accountHome } from "./hidden-paths.ts";

/** A folder outside the project to which a package manager or a compiler writes. */
interface CacheKind {
  /** The variable that tells the tool where the folder is. */
  variable: string;
  /** Its place in the home folder. Without one, it is in the system's folder for caches, or is not used by default. */
  usual?: string;
  /** What a substitute links to: settings, and programs that no install would bring. */
  linked?: string[];
  /** An empty folder cannot stand in for this one, so without an overlay it stays read-only. */
  isIrreplaceable?: boolean;
  /** The tool takes the folder for the whole home folder, so it always gets a substitute. */
  isHome?: boolean;
}

const kinds: CacheKind[] = [
  { variable: "XDG_CACHE_HOME", usual: ".cache", linked: ["ms-playwright", "puppeteer", "Cypress", "huggingface"] },
  { variable: "XDG_STATE_HOME", usual: ".local/state" },
  { variable: "npm_config_cache", usual: ".npm" },
  { variable: "PNPM_HOME", usual: ".local/share/pnpm" },
  { variable: "YARN_GLOBAL_FOLDER", usual: ".yarn/berry" },
  { variable: "BUN_INSTALL_CACHE_DIR", usual: ".bun/install/cache" },
  { variable: "UV_PYTHON_INSTALL_DIR", usual: ".local/share/uv/python" },
  { variable: "WORKON_HOME", usual: ".local/share/virtualenvs" },
  { variable: "HATCH_DATA_DIR", usual: ".local/share/hatch" },
  { variable: "CARGO_HOME", usual: ".cargo", linked: ["bin", "config", "config.toml", "credentials.toml"] },
  { variable: "GOPATH", usual: "go" },
  { variable: "MAVEN_USER_HOME", usual: ".m2" },
  { variable: "GRADLE_USER_HOME", usual: ".gradle", linked: ["gradle.properties", "init.d", "init.gradle"] },
  { variable: "NUGET_PACKAGES", usual: ".nuget/packages" },
  { variable: "DOTNET_CLI_HOME", isHome: true, linked: [".nuget"] },
  // nyc 14 makes a folder with a random name there.
  { variable: "SPAWN_WRAP_SHIM_ROOT", isHome: true },
  { variable: "BUNDLE_USER_CACHE", usual: ".bundle/cache" },
  { variable: "RUSTUP_HOME", usual: ".rustup", isIrreplaceable: true },
  ...["VIRTUAL_ENV", "CONDA_PREFIX", "GEM_HOME"].map((variable) => ({ variable, isIrreplaceable: true })),
  ...`YARN_CACHE_FOLDER COREPACK_HOME npm_config_devdir PIP_CACHE_DIR UV_CACHE_DIR POETRY_CACHE_DIR PRE_COMMIT_HOME
    GOCACHE GOMODCACHE COMPOSER_CACHE_DIR CCACHE_DIR`
    .split(/\s+/)
    .map((variable) => ({ variable })),
];

const JAVA_VARIABLES = ["MAVEN_USER_HOME", "GRADLE_USER_HOME"];

export interface Cache extends CacheKind {
  /** Where the user's own is, or would be. */
  path: string | undefined;
}

/** The caches that commands in this environment may write to. */
export function cachesOf(env: Env): Cache[] {
  const javaHome = env.MAVEN_OPTS?.match(/-Duser\.home=(\S+)/)?.[1] ?? accountHome();
  return kinds.flatMap((kind): Cache[] => {
    const { variable, usual, isIrreplaceable, isHome } = kind;
    if (isHome) return [{ ...kind, path: undefined }];
    const home = JAVA_VARIABLES.includes(variable) ? javaHome : env.HOME;
    const path = env[variable] || env[variable.toUpperCase()] || (usual && home && join(home, usual)) || undefined;
    // On macOS the system's folder for caches has no variable, so each tool is told of its own.
    const isUsed = path === undefined ? process.platform === "darwin" && !isIrreplaceable : isAbsolute(path);
    return isUsed ? [{ ...kind, path }] : [];
  });
}

/** Makes a folder in `root` that stands in for the user's cache, and returns the variables that lead the tool there. */
export function substituteFor(cache: Cache, root: string, env: Env): Env {
  const { variable, linked = [], isIrreplaceable, isHome } = cache;
  if (isIrreplaceable) return {};
  const path = isHome ? env[variable] || env.HOME : cache.path;
  const folder = join(root, variable.toLowerCase());
  for (const name of path ? linked.filter((name) => existsSync(join(path, name))) : []) {
    // An agent may have put anything there, and no link of its own may be followed.
    if (!lstatOf(folder)) mkdirSync(folder);
    if (lstatOf(folder)?.isDirectory() && !lstatOf(join(folder, name)))
      symlinkSync(join(path ?? "", name), join(folder, name));
  }
  if (variable !== "MAVEN_USER_HOME") return { [variable]: folder };
  // That variable is only the wrapper's. Maven 3.9 also reads from the tail, where the user's own builds are installed.
  const tail = path ? `-Dmaven.repo.local.tail=${join(path, "repository")}` : "";
  const options = [`-Dmaven.repo.local=${join(folder, "repository")}`, tail, env.MAVEN_OPTS];
  return { [variable]: folder, MAVEN_OPTS: options.filter(Boolean).join(" ") };
}

/** Gradle would hand the build to a daemon of the user's, which runs outside the sandbox. */
export function ownGradleDaemons(caches: Cache[], ownFolder: string, env: Env): { hidden: string[]; env: Env } {
  const home = caches.find(({ variable }) => variable === "GRADLE_USER_HOME")?.path;
  if (!home || !existsSync(join(home, "daemon"))) return { hidden: [], env: {} };
  const option = `"-Dorg.gradle.daemon.registry.base=${join(ownFolder, "gradle-daemons")}"`;
  return { hidden: [join(home, "daemon")], env: { GRADLE_OPTS: `${env.GRADLE_OPTS ?? ""} ${option}`.trim() } };
}
