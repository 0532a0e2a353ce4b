import { posix } from "node:path";

const OPTIONS = "( --?[\\w-]+(=\\S+)?)*";

/** The commands that run a whole suite of each kind. An operand, such as a test's name, could narrow it. */
const RUNNERS = {
  "test script": `(npm|pnpm|yarn|bun run)( run)? test( --)?`,
  pytest: `((uv|poetry) run( --\\S+( [\\w,-]+)?)* |\\S+/bin/)?(python3? -m )?(pytest( tests?/?)?|tox( run)?( -e py)?)`,
  "go test": "go test( -\\w+)* \\./\\.\\.\\.",
  "cargo test": "cargo test",
  "cargo test --workspace": `cargo test${OPTIONS} --(workspace|all)`,
  "cargo test with features": `cargo test${OPTIONS} (--all-features|--features[ =]\\S+)`,
  "Maven or Gradle": `(sh )?(\\./)?(mvnw?${OPTIONS} (test|verify)|gradlew?${OPTIONS} (test|check|build))`,
  "rake or rspec": "bundle exec (rake( test| spec)?|rspec)",
  "rake test": "bundle exec rake( test)?",
  "dotnet test": "dotnet test( \\S+\\.slnx?)?",
  phpunit: `composer (run|run-script)${OPTIONS} test|composer test|(php )?vendor/bin/phpunit|composer exec( --)? phpunit`,
  "make test": "make test",
};

/** Whether one of the checks runs this suite of the repo's CI. It shares no code with discovery. */
export function isCovered({ runner, folders = ["."], also = [] }, checks) {
  const runsSuite = new RegExp(`^(${RUNNERS[runner]})${OPTIONS}$`);
  return checks.some((check) => {
    const [, folder = ".", command] = check.match(/^(?:cd (\S+) && )?(?:\w+=\S+ )*(.*)/);
    return folders.includes(posix.normalize(folder)) && (runsSuite.test(command) || also.includes(command));
  });
}
