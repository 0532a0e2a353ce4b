import { testsRunIn } from "../../test-changes/test-counts.ts";
import { type Ecosystem, type Project, test } from "../ecosystem.ts";
import { outside, type Tree } from "../tree.ts";

const MANIFEST = /^(Gemfile|Rakefile|\.rspec)$/;
const MINITEST_FILE = /^test\/(.*\/)?((test|spec)_[^/]*|[^/]*_(test|spec))\.rb$/;
const DEFINES_TEST_TASK = /TestTask|\btask[ (]+(:test\b(?!:)|test:|["']test["'])/;
const LOAD_EVERY_TEST = `ruby -Ilib -Itest -e 'Dir["test/**/{test_*,*_test,spec_*,*_spec}.rb"].each { |file| require "./#{file}" }'`;

/** The sandbox keeps the user's gems read-only, so any that are missing go into the worktree. */
const INSTALL = "bundle check || (bundle config set --local path vendor/bundle && bundle install)";

async function testCommandsIn(tree: Tree): Promise<string[]> {
  const hasSpecs = tree.all.some((path) => /^spec\/.*_spec\.rb$/.test(path));
  const hasTestTask = DEFINES_TEST_TASK.test((await tree.read("Rakefile")) ?? "");
  const usesMinitest = /minitest\/autorun/.test((await tree.read("spec/spec_helper.rb")) ?? "");
  if (hasSpecs && usesMinitest && hasTestTask) return ["rake test"];

  const specs = hasSpecs ? ["rspec"] : [];
  if (!tree.all.some((path) => MINITEST_FILE.test(path))) return specs;
  if (tree.has("bin/rails") && tree.has("config/application.rb")) return [...specs, "ruby bin/rails test"];
  return [...specs, hasTestTask ? "rake test" : LOAD_EVERY_TEST];
}

async function projects(tree: Tree): Promise<Project[]> {
  const found: Project[] = [];
  for (const folder of new Set([".", ...tree.projectFolders(MANIFEST)])) {
    const commands = await testCommandsIn(tree.at(folder));
    if (commands.length === 0) continue;
    found.push(
      tree.at(folder).has("Gemfile")
        ? { folder, program: "bundle", setup: [INSTALL], checks: commands.map((each) => test(`bundle exec ${each}`)) }
        : { folder, program: "ruby", setup: [], checks: commands.map(test) },
    );
  }
  return found;
}

export const ruby: Ecosystem = {
  manifests: ["Gemfile", "*.gemspec"],
  source: /\.rb$/,
  testCommand: /^((bin\/)?rspec|rake (test|spec)|(ruby )?(bin\/)?rails test|ruby -Ilib -Itest)( |$)/,
  nativeBuild: /^extconf\.rb$/,
  projects,
  /** rake passes in silence if it loads no test. */
  async covered(tree, sources, { output }) {
    return testsRunIn(output) ? outside(tree.foldersWith(/^Gemfile$/), sources) : [];
  },
};
