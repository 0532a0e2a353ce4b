import type { Redactor } from "../../config/secrets/redactor.ts";
import { occursIn, type Secret } from "../../config/secrets/variables.ts";
import { listOf } from "../../text/strings.ts";
import type { ClonedRepo } from "../clone/cloned-repo.ts";
import { Commits } from "../git/commits.ts";
import type { Git } from "../git/git.ts";
import {
  contentsOf,
  isOversized,
  LARGEST_FILE_MIB,
  LFS_POINTER,
  MIB,
  type NewFile,
  newFilesIn,
  searchableText,
} from "../git/new-files.ts";
import { localReferenceFinder, localReferenceProblem } from "../links/local-references.ts";
import { attachmentFinder, attachmentProblem } from "./attached-files.ts";
import { installFoldersIn } from "./installed-dependencies.ts";

const UNTRACK = "Take it out with `git rm -r --cached`, and then delete it or add it to .gitignore.";

/** The names of the known secrets whose values are in a text. */
type SecretsIn = (text: string) => Promise<string[]>;

/** Describes what `commit` adds to `parents` that must never be published, with instructions for the agent. */
export async function unpublishableIn(
  repo: ClonedRepo,
  commit: string,
  parents: string[],
  redactor: Redactor,
  usersFiles: string[] = [],
): Promise<string[]> {
  const { clone, spec } = repo;
  const { git } = clone;
  const hasLocalReference = await localReferenceFinder(repo);
  const secretsIn = secretsNewTo(new Commits(clone), parents, redactor);
  const attachmentsIn = attachmentFinder(git, repo.context.attachments(), parents);
  const files = await newFilesIn(clone, commit, parents);
  const folders = await untrackedIn(git, parents, installFoldersIn(files.map(({ path }) => path)));
  const own = files.filter(({ path }) => !folders.some((folder) => path.startsWith(folder)));
  const problems = [
    ...folders.map((folder) => `${folder} holds installed dependencies, which are not committed. ${UNTRACK}`),
    ...own
      .filter(isOversized)
      .map(
        ({ path, bytes }) =>
          `${path} has ${Math.ceil(bytes / MIB)} MiB, and the limit for one file is ${LARGEST_FILE_MIB} MiB. ${UNTRACK}`,
      ),
  ];
  const changesAttributes = own.some(({ path }) => /(^|\/)\.gitattributes$/.test(path));
  for await (const [file, text] of contentsOf(clone, own, spec.usesLfs)) {
    if (changesAttributes && !spec.usesLfs && text.startsWith(LFS_POINTER)) problems.push(lfsProblem(file));
    if (
      hasLocalReference(file.path, text) &&
      !(await earlierTexts(git, file)).some((earlier) => hasLocalReference(file.path, earlier))
    )
      problems.push(localReferenceProblem(file.path));
    // To commit an attachment themselves is the user's permission.
    for (const name of usersFiles.includes(file.path) ? [] : await attachmentsIn(text, () => earlierTexts(git, file)))
      problems.push(attachmentProblem(file.path, name));
    const names = await secretsNewIn(git, file, text, secretsIn);
    if (names.length > 0) problems.push(secretProblem(file, names));
  }
  return problems;
}

const lfsProblem = ({ path }: NewFile) =>
  `${path} is kept in Git LFS, which this repo did not use when the work began, so its contents could not be delivered. ` +
  "Commit it as an ordinary file, or escalate: a person must set Git LFS up on the base first.";

const secretProblem = ({ path }: NewFile, names: string[]) =>
  `${path} holds the secret value of ${listOf(names)}. Take the value out: read it from the environment when the ` +
  "code runs, or write a placeholder. Do not encode or split it.";

/** The folders that no parent tracks. A repo that already commits its dependencies may continue to do so. */
async function untrackedIn(git: Git, parents: string[], folders: string[]): Promise<string[]> {
  if (folders.length === 0) return [];
  const paths = folders.map((folder) => folder.slice(0, -1));
  const list = (parent: string) =>
    git.list(["--literal-pathspecs", "ls-tree", "-z", "--name-only", parent, "--", ...paths]);
  const tracked = (await Promise.all(parents.map(list))).flat();
  return folders.filter((folder) => !tracked.includes(folder.slice(0, -1)));
}

export const earlierTexts = (git: Git, { earlier }: NewFile) =>
  Promise.all(earlier.map((blob) => git.read(["cat-file", "blob", blob])));

/** The secrets that this change adds to a file. Those that the file already contained are not reported. */
async function secretsNewIn(git: Git, file: NewFile, text: string, secretsIn: SecretsIn) {
  const namesIn = (contents: string) => secretsIn(searchableText(file, contents));
  const names = await namesIn(text);
  if (names.length === 0) return [];
  const before = await earlierTexts(git, file);
  const known = (await Promise.all(before.map(namesIn))).flat();
  return names.filter((name) => !known.includes(name));
}

/**
 * A secret that was in some repo at the launch is allowed only if these parents contain it. So it is still reported in
 * another repo, and after it has been removed from the base.
 */
function secretsNewTo(commits: Commits, parents: string[], redactor: Redactor): SecretsIn {
  const answers = new Map<Secret, Promise<boolean>>();
  const isCommitted = async (secret: Secret) => occursIn(await commits.linesWith([secret.value], parents), secret);
  return async (text) => {
    const names = new Set(redactor.secretsIn(text));
    for (const secret of redactor.secrets.filter((secret) => !names.has(secret.name) && occursIn(text, secret))) {
      if (!answers.has(secret)) answers.set(secret, isCommitted(secret));
      if (!(await answers.get(secret))) names.add(secret.name);
    }
    return [...names];
  };
}
