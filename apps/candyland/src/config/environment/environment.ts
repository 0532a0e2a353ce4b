import { existsSync, realpathSync } from "node:fs";
import { delimiter, isAbsolute, relative } from "node:path";
import type { Env } from "@candyland/process";
import { isInside } from "../paths.ts";
import { AS_IN_SHELL, isSearchPath } from "./search-paths.ts";
import { anyNameOf, isSessionVariable } from "./variable-kinds.ts";

/** Variables that describe the parent process: an agent's conversation, a git hook, an npm script or a shell. */
const parentProcessNames = [
  /^(CLAUDECODE|CLAUDE_PID|CLAUDE_EFFORT|CLAUDE_PROJECT_DIR|CLAUDE_ENV_FILE|CLAUDE_PLUGIN_\w+|CLAUDE_AGENT_SDK_\w+|AI_AGENT)$/,
  /^CLAUDE_CODE_(ENTRYPOINT|EXECPATH|SSE_PORT|(CHILD|SESSION|PERSONS|STARTER|LAUNCHED_BY)_\w+|MESSAGING_\w+|\w+_FILE_DESCRIPTOR)$/,
  /^CODEX_((THREAD|SESSION|TOOL_CALL)_ID|VERSION|CI|SANDBOX\w*|(MANAGED|APPLY_PATCH|INTERNAL)_\w+)$/,
  /^(OPENCODE|OPENCODE_PID)$/,
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|NAMESPACE|OBJECT_DIRECTORY|QUARANTINE_PATH|\w+_PATHSPECS|AUTHOR_DATE|COMMITTER_DATE)$/,
  /^(npm_(package|lifecycle)_\w+|INIT_CWD|PWD|OLDPWD|_|GH_REPO|GITLAB_(HEAD_)?REPO|NODE_TEST_CONTEXT)$/,
  /^(npm_(command|execpath|node_execpath)|PNPM_(PACKAGE_NAME|SCRIPT_SRC_DIR))$/,
  /^npm_config_(call|package|yes|argv|(local|global)_prefix|init[_.][\w.]+|npm_version|node_gyp|user_agent)$/,
  /^CANDYLAND_(SHELL|WORKTREE)_\w*(PATH|LIB)$/i,
];

/** Whoever has these can take runs from the queue, so they stay with the sidecar or the worker. */
const temporalNames = anyNameOf("CANDYLAND_TEMPORAL*");

/**
 * These say how to reach or run something, or whom to act as. They stay as they are even if they point into a checkout,
 * since a tool that lacks one falls back on the user's global setting, and so on another cluster or account.
 */
const neverRewritten = anyNameOf(`
  CANDYLAND_* GIT_CONFIG_* GIT_SSH GIT_SSH_COMMAND GIT_SSL_* SSH_AUTH_SOCK GNUPGHOME NETRC XDG_CONFIG_HOME (GH|GLAB)_CONFIG_DIR
  CLAUDE_CONFIG_DIR CODEX_HOME OPENCODE_CONFIG OPENCODE_CONFIG_DIR
  KUBECONFIG TALOSCONFIG HELM_*_CONFIG DOCKER_CONFIG DOCKER_HOST AWS_*_FILE CLOUDSDK_* AZURE_CONFIG_DIR
  TF_CLI_CONFIG_FILE PIP_CONFIG_FILE NPM_CONFIG_USERCONFIG PGPASSFILE PGSERVICEFILE PGSSL* *_CREDENTIAL* *_CERT_* *_CERT
  *_CERTS *CACERTS *_CACERT *_CA_BUNDLE *_CAFILE *_KEY_FILE *_KEY_PATH *_TOKEN_FILE *_PASSWORD_FILE
  JAVA_HOME GOROOT ANDROID_HOME RUSTUP_HOME
`);

/**
 * These lead to the checkout's own code, dependencies or build output. A worktree has its own, where tools look by
 * default.
 */
const codePathNames = anyNameOf(`
  PATH MANPATH CPATH CLASSPATH *LIBRARY_PATH PKG_CONFIG_PATH PYTHONPATH PYTHONHOME VIRTUAL_ENV UV_PROJECT_ENVIRONMENT CONDA_*
  NODE NODE_PATH NODE_OPTIONS npm_* GOPATH GOBIN GOWORK GEM_(HOME|PATH|ROOT|SPEC_CACHE) BUNDLER_*
  BUNDLE_(GEMFILE|LOCKFILE|PATH|BIN|BIN_PATH|APP_CONFIG|CACHE_PATH|USER_*|LOCAL__*)
  RUBYLIB RUBYOPT PERL5LIB PERLLIB PERL_* CARGO_*_DIR
  *CACHE *CACHE_DIR *CACHE_HOME TMPDIR TMP TEMP
`);

export const ownEnvironment = (): Env =>
  Object.fromEntries(
    Object.entries(process.env).flatMap(([name, value]) => (value === undefined ? [] : [[name, value]])),
  );

/**
 * Removes a search path's entries inside a project. Any other value that names a project, such as a URL or options, is
 * dropped entirely.
 */
function withoutPathsInto(projects: string[], value: string): string | undefined {
  const isInProject = (path: string) => projects.some((project) => isInside(path, project));
  const entries = value.includes("://") ? [value] : value.split(delimiter);
  const kept = entries.filter((entry) => !isInProject(entry) && !pathsWithin(entry).some(isInProject));
  return kept.length > 0 ? kept.join(delimiter) : undefined;
}

/** Each tail of the text that starts where a path could: after a space, a quote, `=` or a URL's scheme. */
const pathsWithin = (text: string) =>
  [...text.matchAll(/(?<=[\s"'=]|:\/\/)[\\/]|(?<=[\s"'=])[A-Za-z]:/g)].map(({ index }) =>
    text.slice(index, index + 4096),
  );

/** A checkout that holds the home folder, as a dotfiles repo does, would take everything with it. */
const projectsAmong = (checkouts: string[], env: Env) =>
  checkouts.filter((checkout) => !isInside(env.HOME ?? env.USERPROFILE ?? "", checkout));

const leadsToCode = (name: string) =>
  !neverRewritten.test(name) && (codePathNames.test(name) || isSessionVariable(name));

/**
 * A launch's environment, without the variables of its parent process and of Temporal, and the paths to code in one of
 * the checkouts.
 */
export function environmentForWork(env: Env, checkouts: string[]): Env {
  const projects = projectsAmong(checkouts, env);
  const kept = Object.entries(env).flatMap(([name, value]) => {
    if (temporalNames.test(name) || parentProcessNames.some((pattern) => pattern.test(name))) return [];
    const rest = leadsToCode(name) ? withoutPathsInto(projects, value) : value;
    const whole = rest !== value && isSearchPath(name) ? [[AS_IN_SHELL + name, value]] : [];
    return rest === undefined ? whole : [[name, rest], ...whole];
  });
  return Object.fromEntries(kept);
}

/** Where a path may start: also after a URL's scheme and its slashes, or within a list. */
const pathStart = /(?<=^|[\s"'=:;,]|:\/{1,3})\/(?!\/)|(?<=^|[\s"'=;,/])[A-Za-z]:[\\/]/g;
const pathEnd = /[\\/\s"'?#&:;,]|$/g;

/** The first of `checkouts` that holds a search path's entry, following links, and the entry's path within it. */
export function placeOf(entry: string, checkouts: string[]): { checkout: string; within: string } | undefined {
  if (!isAbsolute(entry)) return undefined;
  for (const path of [entry, ...(existsSync(entry) ? [realpathSync.native(entry)] : [])]) {
    const checkout = checkouts.find((checkout) => isInside(path, checkout));
    if (checkout) return { checkout, within: relative(checkout, path) };
  }
  const found = folderNamedBy(entry, checkouts);
  return found && { checkout: found.folder, within: entry.slice(found.length + 1) };
}

/** Finds the prefix of `text` that names one of `folders`, following links. */
function folderNamedBy(text: string, folders: string[]): { length: number; folder: string } | undefined {
  for (const { 0: end, index: length } of text.matchAll(pathEnd)) {
    const path = text.slice(0, length);
    if (!isAbsolute(path)) continue;
    const real = existsSync(path) ? realpathSync.native(path) : undefined;
    const folder = folders.find((folder) => folder === path || folder === real);
    if (folder) return { length, folder };
    if (!real && /[\\/]/.test(end)) break;
  }
  return undefined;
}

/**
 * The variables that point into a checkout, such as the URL of an SQLite file, each with the checkout's path replaced
 * by its entry in `places`. Left as it is, such a variable would expose the user's files. Dropped, it would let a tool
 * fall back on another target.
 */
export function relocated(env: Env, places: Map<string, string>): Env {
  const projects = projectsAmong([...places.keys()], env);
  const changed = Object.entries(env).flatMap(([name, value]) => {
    if (neverRewritten.test(name) || leadsToCode(name)) return [];
    let [result, done] = ["", 0];
    for (const { index } of value.matchAll(pathStart)) {
      const found = index < done ? undefined : folderNamedBy(value.slice(index, index + 4096), projects);
      if (!found) continue;
      result += value.slice(done, index) + places.get(found.folder);
      done = index + found.length;
    }
    return done > 0 ? [[name, result + value.slice(done)]] : [];
  });
  return Object.fromEntries(changed);
}
