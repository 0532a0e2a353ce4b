import { Blocked } from "../../../errors.ts";
import type { ClonedRepo } from "../../clone/cloned-repo.ts";
import { outputOf } from "../git.ts";

const SIGNING_TIMEOUT_MS = 30_000;

export async function isSigning(repo: ClonedRepo): Promise<boolean> {
  if (!(await repo.inheritedConfig()).maySign) return false;
  return (await repo.clone.git.readIfAny(["config", "--type=bool", "commit.gpgSign"])) === "true";
}

/** Signing happens in the clone, outside the sandbox, where no hook runs. */
async function signedCommit(
  repo: ClonedRepo,
  args: string[],
  options: { input: string; env?: Record<string, string> },
) {
  const result = await repo.clone.git.tryRun(["commit-tree", "-S", ...args], {
    ...options,
    withinMs: SIGNING_TIMEOUT_MS,
  });
  if (result.code === 0) return result.stdout.trim();
  const cause = result.timedOut ? "timed out; it is probably waiting for a passphrase." : `failed: ${outputOf(result)}`;
  throw new Blocked("signing", `Commit signing in ${repo.name} ${cause}\nUnlock the key in its agent, then resume.`);
}

/** If the repo signs its commits, throws unless signing works without a prompt. */
export async function requireSigning(repo: ClonedRepo, commit: string): Promise<void> {
  if (await isSigning(repo)) await signedCommit(repo, [`${commit}^{tree}`], { input: "Signing test\n" });
}

/** If the repo signs its commits, makes those from `known` to `head` again with a signature. Returns the new head. */
export async function signCommits(repo: ClonedRepo, head: string, known: string[]): Promise<string> {
  if (repo.context.signElsewhere) return repo.context.signElsewhere(head, known);
  if (!(await isSigning(repo))) return head;
  const { git } = repo.clone;
  const signed = new Map<string, string>();
  const commits = await git.read(["rev-list", "--reverse", "--topo-order", head, "--not", ...known]);
  for (const commit of commits.split("\n").filter(Boolean)) {
    const format = "--format=format:%T%x00%P%x00%an%x00%ae%x00%aI%x00%B";
    const fields = await git.read(["log", "-1", "--no-show-signature", "--no-use-mailmap", format, commit]);
    const [tree = "", parents = "", name = "", email = "", date = "", message = ""] = fields.split("\0");
    const flags = parents.split(" ").flatMap((parent) => ["-p", signed.get(parent) ?? parent]);
    const env = { GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email, GIT_AUTHOR_DATE: date };
    signed.set(commit, await signedCommit(repo, [...flags, tree], { input: `${message}\n`, env }));
  }
  return signed.get(head) ?? head;
}
