import { explainIssues, Instruction } from "@candyland/contracts";
import { mayPublish } from "../../config/settings/audience.ts";
import type { RepoSpec } from "../../config/settings/spec.ts";
import { Refusal } from "../../errors.ts";
import type { Issue } from "../../forge/conversations.ts";
import type { Forge } from "../../forge/forge.ts";
import { intentWithIssue } from "../../text/issue-intent.ts";

/** The intent: the user's own words, with the issue that they name. */
export async function readIntent(
  forge: Forge,
  repos: RepoSpec[],
  reference: string | undefined,
  ownWords: string | undefined,
) {
  if (!reference) return { intent: ownWords ?? "", title: ownWords ?? "" };
  const issue = await admitIssue(forge, repos, reference);
  const { url, number, title } = issue;
  const intent = intentWithIssue(ownWords, issue);
  const checked = Instruction.safeParse(intent);
  if (!checked.success) throw new Refusal("bad-issue", `The text of ${url} ${explainIssues(checked.error)}.`);
  return { intent, title: ownWords ?? title, issue: { url, number } };
}

/** Reads an issue, and refuses it if the work would publish to people who cannot: agents write from its words. */
export async function admitIssue(forge: Forge, repos: RepoSpec[], reference: string): Promise<Issue> {
  const onForges = repos.flatMap((repo) => repo.hosted ?? []);
  // A number is an issue of the first repo. A URL may be on the forge of any.
  const hosted = onForges.find(({ host }) => reference.toLowerCase().includes(`://${host}/`)) ?? onForges[0];
  if (!hosted) throw new Refusal("bad-issue", "--issue needs a repo on GitHub or GitLab.");
  const issue = await forge.conversations.readIssue(hosted, reference);

  const audience = { host: hosted.host, visibility: issue.visibility };
  // A repo's visibility is read only if the work may publish there.
  const wider = onForges.find((repo) => repo.visibility && !mayPublish(audience, repo));
  if (!wider) return issue;
  const { host, owner, name, visibility } = wider;
  throw new Refusal(
    "bad-issue",
    `${issue.url} is not public, and ${host}/${owner}/${name} is ${visibility}, so more people could read what agents write from it. ` +
      "Give the task in your own words, or leave that repo out.",
  );
}
