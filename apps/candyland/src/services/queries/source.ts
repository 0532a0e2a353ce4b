import type { Source, SourceQuery } from "@candyland/contracts";
import { Refusal } from "../../errors.ts";
import type { WorkRow } from "../../store/tables/work.ts";
import { commitsOnRecord } from "../../store/views/commits.ts";
import { numbered } from "../../text/quotes.ts";
import { excerpt } from "../../text/strings.ts";
import { requireSavedRefs } from "../dropped-refs.ts";
import { openRepos, type RepoNeeds } from "../open-repos.ts";

const MOST_LINES = 2000;
const LONGEST_LINE = 4000;

/** The lines around a citation. A clone is shared between pieces of work, so only this one's commits are read. */
export async function sourceOf(deps: RepoNeeds, work: WorkRow, query: SourceQuery): Promise<Source> {
  const { repo, commit, file, line, endLine = line, context } = query;
  requireSavedRefs(work, "show the files of");
  const clone = openRepos(deps, work).repos.find(({ name }) => name === repo)?.clone;
  if (!clone) throw new Refusal("not-found", `${work.id} has no such repo.`);
  if (!commitsOnRecord(deps.store, work.id, repo).has(commit)) {
    throw new Refusal("not-found", `That is not a commit of ${work.id} in ${repo}. Give its whole hash.`);
  }
  const text = await clone.readFile(commit, file);
  if (text === undefined) throw new Refusal("not-found", `${repo} has no file ${file} at ${commit}.`);
  const lines = numbered(text)
    .slice(Math.max(0, line - 1 - context), endLine + context)
    .slice(0, MOST_LINES)
    .map(({ number, text }) => ({
      number,
      text: excerpt(text.replace(/\r$/, ""), LONGEST_LINE),
      cited: number >= line && number <= endLine,
    }));
  return { repo, commit, file, lines };
}
