import type { Sources } from "../../config/settings/repo-commands.ts";
import type { Root } from "../clone/root.ts";
import { digestOf } from "../digest.ts";
import { isFixture, isProgramSource, looksLikeTest } from "../test-changes/file-names.ts";

const CI_FILES = [
  /^\.((github|gitea|forgejo)\/workflows|circleci|buildkite|woodpecker|builds)\/.+\.ya?ml$/,
  /^\.?(gitlab-ci|travis|drone|cirrus|woodpecker|appveyor|azure-pipelines|bitbucket-pipelines)\.ya?ml$|^Jenkinsfile$/,
];
const GUIDE = /^((\.github|docs?)\/)?(readme|contributing|develop(ing|ment)|hacking|testing|agents|claude)(\.\w+)?$/i;

const MOST_TEST_FILES = 20;

export const isTestSource = (path: string): boolean => looksLikeTest(path) && isProgramSource(path) && !isFixture(path);

/** Undefined if the repo has neither a test nor a CI file, so that there is nothing to find. */
export async function sourcesIn(root: Root): Promise<Sources | undefined> {
  const paths = await root.paths();
  const ciFiles = paths.filter((path) => CI_FILES.some((pattern) => pattern.test(path)));
  const testFiles = paths.filter(isTestSource).slice(0, MOST_TEST_FILES);
  if (ciFiles.length + testFiles.length === 0) return undefined;

  const guides = paths.filter((path) => GUIDE.test(path));
  // A README changes too often, and seldom in how the tests are run.
  const decisive = [...ciFiles, ...guides.filter((path) => !/readme/i.test(path))];
  const texts = await Promise.all(decisive.map((path) => root.read(path)));
  return { ciFiles, guides, testFiles, digest: digestOf(root.files, decisive, texts, testFiles.length > 0) };
}
