import type { CheckResult } from "@candyland/contracts";
import type { RepoSpec } from "../../../config/settings/spec.ts";
import { bullets, code, fenced, inline, section, table } from "../../../text/markdown.ts";
import type { Context } from "../../context.ts";
import { type CheckedChange, whyUnverified } from "../evidence/check-results.ts";
import { consumerChecksOf } from "../evidence/consumers.ts";

const INTENT_CHARACTERS = 10_000;

const results: Record<CheckResult["status"], string> = {
  green: "passed",
  flaky: "flaky: failed once, then passed",
  red: "**failed**",
  "red-on-base": "**failed**, as it does on the base",
};

/** The user's words, or a parent's, as a block with no secret in it. */
export const quoted = ({ redactor }: Context, text: string): string =>
  fenced(redactor.redactSuspected(text), INTENT_CHARACTERS);

/** An agent's words, set apart from what Candyland has seen. */
export const claimed = (who: string, text: string, limit?: number): string =>
  text && `> _${who} says:_ ${inline(text, limit)}`;

/** Like `claimed`, for items that are Markdown already. */
export const claimedList = (heading: string, items: string[]): string =>
  items.length > 0 ? `_${heading}:_\n${bullets(items)}`.replace(/^/gm, "> ") : "";

/** The results of one repo's checks and of its unchanged consumers', and what is untested. */
export async function checksSection(context: Context, change: CheckedChange, repo: string): Promise<string> {
  const rows = change.checks
    .filter((check) => check.repo === repo)
    .map(({ command, status, commit }) => [code(command), results[status], commit.slice(0, 12)]);
  const consumers = consumerChecksOf(context, change, repo);
  const consumerRows = consumers.map(({ repo, command, status }) => [inline(repo), code(command), results[status]]);
  const gap = await whyUnverified(context, change, repo);
  return section(
    "Checks",
    gap !== undefined && `**Unverified:** ${inline(gap)}`,
    rows.length > 0 && table(["Check", "Result", "Commit"], rows, 4000),
    consumerRows.length > 0 &&
      table(["Repo that depends on this", "Check", "Result with this change"], consumerRows, 4000),
  );
}

/** A whole body: its parts, then who made it and at what cost, with no secret in it. */
export function withFooter({ id, store, redactor }: Context, parts: (string | false)[]): string {
  const { kind, parentId, tokens, cacheReadTokens, costUsd } = store.row();
  const count = (amount: number) => amount.toLocaleString("en-US");
  const maker = `Candyland ${kind} ${code(id)}${parentId ? ` of ${code(parentId)}` : ""}`;
  const spend = `${count(tokens)} tokens, ${count(cacheReadTokens)} cache reads, $${costUsd.toFixed(2)}`;
  const body = [...parts, `---\n${maker}. Spend: ${spend}.`].filter(Boolean).join("\n\n");
  return redactor.redactSuspected(body);
}

/** Merging closes the issue only if this pull request completes the work. */
export function issueLine({ spec, work, forge }: Context, { hosted }: RepoSpec, completes: boolean): string | false {
  if (!spec.issue || !hosted) return false;
  return forge.dialect(hosted).issueLine(hosted, spec.issue, completes && !work.parentId);
}
