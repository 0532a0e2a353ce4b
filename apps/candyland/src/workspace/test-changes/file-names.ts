import { posix } from "node:path";
import { MAKEFILE } from "../checks/recipes.ts";

const SOURCE_EXTENSIONS = new Set(
  `js jsx mjs cjs ts tsx mts cts vue svelte astro coffee py pyi pyx go rs java kt kts scala groovy clj cljs cljc rb rake
  php pl pm t cs fs vb swift m mm c cc cpp cxx h hh hpp hxx cu s asm zig nim dart ex exs erl hrl gleam hs elm ml mli lua
  r jl cr f90 sol tcl lisp el scm rkt sh bash zsh fish bats ps1 psm1 bat cmd awk sql`.split(/\s+/),
);

/** Whether a file holds a program's code, going by its name alone. Tests do too. */
export const isProgramSource = (path: string): boolean =>
  SOURCE_EXTENSIONS.has(posix.extname(path).slice(1).toLowerCase()) || /(^|\/)(Rakefile|config\.ru)$/.test(path);

/** The extension, with one name for the dialects that share their test runners. */
export function languageOf(path: string): string {
  const extension = posix.extname(path).slice(1).toLowerCase();
  if (/^([cm]?[jt]sx?|vue|svelte)$/.test(extension)) return "js";
  return /^(java|kt|scala|groovy)$/.test(extension) ? "jvm" : extension;
}

const TEST_FOLDER = /(^|\/)([Tt]ests?|specs?|e2e|cypress|__(tests?|mocks|snapshots|fixtures)__|testdata)\//;
const otherTestPaths = [
  /(^|\/)((unit|integration|e2e|functional)[_-]tests?|tests?[_-](d|data|fixtures|helpers|utils|support))\//,
  /(^|\/)(src\/(\w+Test|testFixtures)|[\w.]+\.\w*Tests?|features\/(step_definitions|steps|support))\//,
  /(^|\/)t\/(.*\.t$|lib\/)|\.(snap|ambr|bats|feature|phpt)$|-snapshots\//,
];
const TEST_NAME = /^tests?[_.-]|[._-](tests?|spec|test-d|tst|cy|e2e|unittest)\.\w+$|^(spec|setupTests)\.[cm]?[jt]sx?$/;
const TEST_CLASS = /(Tests?|TestCase)\.(cs|fs|vb|php|swift|java|kt|scala|groovy)$/;

export function looksLikeTest(path: string): boolean {
  // These compilers take everything else for the program, whatever it is called.
  if (languageOf(path) === "jvm" && /(^|\/)src\/main\//.test(path) && !/(^|\/)src\/test\//.test(path)) return false;
  if (TEST_FOLDER.test(path) || otherTestPaths.some((pattern) => pattern.test(path))) return true;
  if (path.endsWith(".go")) return path.endsWith("_test.go");
  const name = posix.basename(path);
  return isProgramSource(path) && (TEST_NAME.test(name) || TEST_CLASS.test(name));
}

/** A sample project among the tests has configuration of its own, which decides nothing about the checks. */
export const isFixture = (path: string): boolean =>
  looksLikeTest(path) && /(^|\/)(fixtures?|__fixtures__|testdata)\//.test(path);

export const isMakefile = (path: string): boolean => MAKEFILE.test(posix.basename(path));

/** Configuration that is not read by a check that runs here. */
export const isReadElsewhere = (path: string): boolean =>
  /(^|\/)\.candyland\.json$|^\.(github\/(workflows|actions)|circleci)\//.test(path) ||
  /^(\.(gitlab-ci|travis)\.yml|azure-pipelines\.yml|Jenkinsfile)$/.test(path);

export const isPackageManagerConfig = (path: string): boolean => /(^|\/)\.(npmrc|yarnrc(\.ya?ml)?)$/.test(path);

const configNames = [
  /^([tj]sconfig[\w.-]*\.json|biome\.jsonc?|bunfig\.toml|turbo\.json|jasmine\.json|mocha\.opts)$/,
  /^\.(mocha|eslint|nyc|c8|tap|babel|swc|prettier|stylelint|oxlint)rc[\w.]*$|^\.(eslint|prettier)ignore$/,
  /^(jest|vitest|vite|karma|playwright|cypress|eslint|ava|babel|xo)\.([\w-]+\.)?(config|conf|workspace|setup)\.[\w.]+$/,
  /^(\.?pytest\.(ini|toml)|(conftest|noxfile|sitecustomize|usercustomize)\.py|tox\.(ini|toml)|\.coveragerc)$/,
  /^(\.?mypy\.ini|\.?ruff\.toml|\.flake8|\.?pylintrc|pyrightconfig\.json)$/,
  /^(\.golangci\.\w+|\.?clippy\.toml|nextest\.toml|\.rspec|\.rubocop\.yml|\.proverc|[Jj]ustfile)$/,
  /^(phpunit\.xml(\.dist)?|phpstan\.neon(\.dist)?|.*\.runsettings|junit-platform\.properties|maven\.config)$/,
];

export const isCheckConfigName = (path: string): boolean =>
  [isMakefile, isReadElsewhere, isPackageManagerConfig].some((is) => is(path)) ||
  /(^|\/)\.cargo\/config(\.toml)?$/.test(path) ||
  configNames.some((pattern) => pattern.test(posix.basename(path)));

export const MANIFEST =
  /(^|\/)(package\.json|pyproject\.toml|setup\.py|Cargo\.toml|go\.mod|pom\.xml|build\.gradle(\.kts)?|Gemfile|composer\.json|[^/]+\.csproj)$/;

export const packageFolders = (paths: string[]): Set<string> =>
  new Set(paths.filter((path) => MANIFEST.test(path) && !isFixture(path)).map(posix.dirname));

export const isUnder = (path: string, folder: string): boolean => folder === "." || path.startsWith(`${folder}/`);

/** The way from one folder of a repo to a path in it. Unlike `posix.relative`, it does not depend on the current folder. */
export const pathFrom = (folder: string, path: string): string => posix.relative(`/${folder}`, `/${path}`);
