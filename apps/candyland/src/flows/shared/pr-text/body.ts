import { type Assessment, assessmentHeadline, costPhrase } from "@candyland/contracts";
import { ownWordsOf } from "../../../text/issue-intent.ts";
import { code, fenced } from "../../../text/markdown.ts";
import { part, titleMark, withoutTicks } from "../../../text/pr-body-parts.ts";
import { stateOf } from "../../../workspace/repo-states.ts";
import type { Context } from "../../context.ts";
import { type Block, render } from "./blocks.ts";
import type { AssessedChange } from "./evidence.ts";
import { notesList } from "./review-notes.ts";
import { toldBlocks } from "./told.ts";
import { titleOf } from "./written.ts";

const INTENT_CHARACTERS = 6000;

interface BodyContent {
  change: AssessedChange;
  /** The description, if the reviewer wrote none. */
  fallback: string;
  /** Whether merging it completes the work, and so may close the issue. */
  completes: boolean;
  /** What the maintainer should know before merging. */
  notes: Block[];
  reviewNotes: string[];
  evidence: Block[];
  /** Goes in the fold, after the user's words. */
  request: Block[];
}

/** The whole body of a new pull request. */
export async function prBody(context: Context, repo: string, content: BodyContent): Promise<string> {
  const { hosted } = context.repo(repo).spec;
  const { issue } = context.spec;
  const rendered = (blocks: Block[]) => render(context, hosted, blocks);
  const request = {
    summary: "The request, and how this was made",
    blocks: [
      quoted(context, context.intent),
      issue && `The issue: ${issue.url}`,
      ...content.request,
      ...toldBlocks(context, repo),
      provenanceOf(context),
    ],
  };
  const notes = [issueLine(context, repo, content.completes), rendered(content.notes)];
  const parts = [
    headlineOf(content.change.assessment),
    descriptionPart(context, repo, content.fallback),
    part("notes", notes.filter(Boolean).join("\n\n")),
    part("review", rendered([notesList(content.reviewNotes)])),
    part("evidence", rendered(content.evidence)),
    part("request", rendered([request])),
    // A title that the user gave is theirs.
    !context.spec.title &&
      titleMark(await titleOf(context, context.repo(repo), stateOf(content.change.states, repo).head)),
  ];
  return parts.filter(Boolean).join("\n\n");
}

export function headlineOf(assessment: Assessment): string {
  const headline = assessmentHeadline(assessment);
  return headline ? `**${headline}**` : "";
}

/** Empty if there is neither a text by the reviewer nor a fallback. Candyland cannot verify a ticked box. */
export function descriptionPart(context: Context, repo: string, fallback = ""): string {
  const description = context.store.repo(repo)?.writtenPr?.description ?? fallback;
  const text = withoutTicks(render(context, context.repo(repo).spec.hosted, [description]));
  return text && part("description", text);
}

/** The user's own words in an intent, if any. They are redacted before they are cut, which could split a secret. */
export function quoted({ redactor }: Context, intent: string): string {
  const words = ownWordsOf(intent);
  return words && fenced(redactor.redactSuspected(words), INTENT_CHARACTERS);
}

function issueLine(context: Context, repo: string, completes: boolean): string | undefined {
  const { spec, work, forge } = context;
  const { hosted } = context.repo(repo).spec;
  if (!spec.issue || !hosted) return undefined;
  return forge.dialect(hosted).issueLine(hosted, spec.issue, completes && !work.parentId);
}

function provenanceOf({ id, store, settings }: Context): string {
  const { kind, parentId, tokens, cacheReadTokens, costUsd, unpricedTokens } = store.row();
  const count = (amount: number) => amount.toLocaleString("en-US");
  const maker = `Candyland ${kind} ${code(id)}${parentId ? ` of ${code(parentId)}` : ""}`;
  const spend = ` Spend: ${count(tokens)} tokens, ${count(cacheReadTokens)} cache reads, ${costPhrase({ costUsd, unpricedTokens })}.`;
  return `${maker}.${settings.prSpend === "on" ? spend : ""}`;
}
