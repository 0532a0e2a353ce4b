import { toldText } from "@candyland/contracts";
import { bullets, fenced, inline } from "../../../text/markdown.ts";
import type { Context } from "../../context.ts";
import { mayShow } from "./audience.ts";

const ALL_CHARACTERS = 9000;
const MOST_MESSAGES = 30;

const openings = { tell: "Said later:", rework: "Sent back with:" };

/** What the user said after the launch, and which commitments that withdrew. With `to`, only what that work was told. */
export function toldBlocks(context: Context, repo: string, to?: string): string[] {
  const { store, redactor } = context;
  const all = store.told.all().filter((told) => to === undefined || told.to === to);
  const newest = all.slice(-MOST_MESSAGES);
  const messages = newest.map(({ kind, text, findings = [] }) => {
    const shown = findings.filter((finding) => mayShow(context, finding.repo, repo));
    const words = toldText({ text, findings: shown }, { namesRepos: context.spec.repos.length > 1 });
    const room = Math.floor(ALL_CHARACTERS / newest.length);
    return words && `${openings[kind]}\n\n${fenced(redactor.redactSuspected(words), room)}`;
  });
  const withdrawn = store
    .withdrawnCommitments()
    .filter((commitment) => commitment.id !== "main" && mayShow(context, commitment.repo, repo))
    .map(({ statement }) => inline(redactor.redactSuspected(statement), 300));
  return [
    all.length > newest.length && `Only the last ${MOST_MESSAGES} of ${all.length} later messages follow.`,
    ...messages,
    withdrawn.length > 0 && `Withdrawn by those words:\n\n${bullets(withdrawn, 2000)}`,
  ].flatMap((block) => block || []);
}
