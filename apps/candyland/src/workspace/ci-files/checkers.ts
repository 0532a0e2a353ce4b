import { GOFMT_CHECK } from "./plain-commands.ts";

/** Commands that examine code and fail on what they find. A formatter is one only with its option for checking. */
const CHECKERS = [
  /^(eslint|oxlint|stylelint|standard|xo|next lint|ng lint|markdownlint(-cli2)?|knip|publint)( |$)/,
  /^(tsc|tsgo|vue-tsc|tsd|svelte-check|flow check|astro check|nuxi typecheck)( |$)/,
  /^(prettier|oxfmt)( .*)? (--check|-c|--list-different|-l)( |$)/,
  /^(biome (ci|check|lint|format)|dprint check|deno (lint|check|fmt( .*)? --check))( |$)/,
  /^(ruff check|flake8|pylint|pycodestyle|pyflakes|mypy|pyright|basedpyright|ty check)( |$)/,
  /^(ruff format|black|isort)( .*)? --check(-only)?( |$)/,
  /^(go vet|golangci-lint run|staticcheck)( |$)/,
  /^cargo (clippy|fmt( .*)? --check)( |$)/,
  /^(rubocop|standardrb)( |$)/,
  /^(phpstan|psalm|phpcs|php-cs-fixer (check|fix( .*)? --dry-run)|pint( .*)? --test)( |$)/,
  /^dotnet format( .*)? --verify-no-changes( |$)/,
  /^(gradlew?|mvnw?)( -\S+)*( ((spotless|ktlint)Check|checkstyle(Main|Test)|detekt|(spotless|checkstyle|pmd):check))+( -\S+)*$/,
  /^(shellcheck|yamllint|actionlint|codespell|typos|clang-format( .*)? --dry-run( .*)? --?Werror)( |$)/,
];

const WRITES_OR_WATCHES = /^(--(fix|write|apply|alter|auto-?correct|add-noqa|install|out(dir|file)|watch)\S*|-w)$/i;
const NEVER_FAILS = /^(--(version|help|init|exit-zero|generate-baseline|auto-gen-config)|--issues-exit-code(=0)?)$/;
const RUBOCOP_REWRITES = /^rubocop( .*)? -[aAx]( |$)/;

/** Whether an option makes a checker change files, install, run for ever or pass whatever it finds. */
export const hasUnsoundOption = (command: string): boolean =>
  command.split(/[\s"']+/).some((word) => WRITES_OR_WATCHES.test(word) || NEVER_FAILS.test(word));

/** What starts a program that set-up installed. The forms that download one, such as `uvx` and `pnpm dlx`, are absent. */
const LAUNCHERS = [
  /^(npx --no-install|(pnpm|yarn|bundle|composer) exec|(poetry|pdm|pipenv) run) /,
  /^uv run( --(locked|frozen|no-sync|dev|all-extras|all-groups|no-default-groups|(extra|group|only-group)[ =]\S+))* /,
  /^python3? -m /,
  /^(@?php )?(\.\/)?(node_modules\/\.bin|vendor\/bin)\//,
  /^\.\/(?=gradlew |mvnw )/,
];

const VARIABLES = /^(cross-env )?(\w+=\S* )+/;

/** The program and its arguments, without the variables that are set for it. */
export const withoutVariables = (command: string): string => command.replace(VARIABLES, "");

export function isChecker(command: string): boolean {
  if (GOFMT_CHECK.test(command)) return true;
  const checker = LAUNCHERS.reduce((rest, launcher) => rest.replace(launcher, ""), command);
  return !RUBOCOP_REWRITES.test(checker) && CHECKERS.some((pattern) => pattern.test(checker));
}
