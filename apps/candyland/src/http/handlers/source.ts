import type { Source, SourceQuery } from "@candyland/contracts";
import { Refusal } from "../../faults.ts";
import { openWorkplace, type Ports } from "../../flows/context.ts";
import { numbered } from "../../flows/quotes.ts";
import { commitsOnRecord } from "../../store/commits.ts";
import type { WorkRow } from "../../store/work-rows.ts";
import { excerpt } from "../../text.ts";

const MOST_LINES = 2000;
const LONGEST_LINE = 4000;

/** The lines around a citation. A clone is shared between pieces of work, so only this one's commits are read. */
export async function sourceOf(ports: Ports, work: WorkRow, query: SourceQuery): Promise<Source> {
  const { repo, commit, file, line, endLine = line, context } = query;
  const clone = openWorkplace(ports, work).repos.find(({ name }) => name === repo)?.clone;
  if (!clone) throw new Refusal(404, "not-found", `${work.id} has no such repo.`);
  if (!commitsOnRecord(ports.store, work.id, repo).has(commit)) {
    throw new Refusal(404, "not-found", `That is not a commit of ${work.id} in ${repo}. Give its whole hash.`);
  }
  const text = await clone.readFile(commit, file);
  if (text === undefined) throw new Refusal(404, "not-found", `${repo} has no file ${file} at ${commit}.`);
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
