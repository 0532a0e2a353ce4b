import { type Issue, MergeRequest } from "./issuables.ts";

const NAMES = `approve assign assign_reviewer award cc clone close confidential copy_metadata done draft due duplicate
  estimate label lock merge milestone move ready reassign rebase relabel remove_milestone reopen request_review
  shrug spend submit_review subscribe tableflip target_branch title todo unapprove unassign unlabel unlock
  unsubscribe`.split(/\s+/);

const COMMAND = /^\/(\w+)(?: (.*)|\s*)$/s;
const FENCE = /^ {0,3}(`{3,}(?!.*`)|~{3,})(.*)$/s;

export interface QuickAction {
  name: string;
  argument: string;
}

/**
 * Takes the quick actions out of a description or a note. GitLab also spares some in HTML and in inline code, by rules
 * that differ between its versions. Here only a fenced code block is safe.
 */
export function extractQuickActions(markdown: string): { text: string; actions: QuickAction[] } {
  const kept: string[] = [];
  const actions: QuickAction[] = [];
  let openFence: string | undefined;
  for (const line of markdown.replaceAll("\r", "").split("\n")) {
    const [, name = "", argument = ""] = COMMAND.exec(line) ?? [];
    if (!openFence && NAMES.includes(name.toLowerCase())) actions.push({ name: name.toLowerCase(), argument });
    else kept.push(line);

    const [, fence, rest] = FENCE.exec(line) ?? [];
    if (!openFence) openFence = fence;
    else if (fence?.startsWith(openFence) && !rest?.trim()) openFence = undefined;
  }
  return { text: kept.join("\n").trimEnd(), actions };
}

/** Carries out an action that changes only the issue or the merge request itself, as far as this fake keeps that. */
export function applyQuickAction(target: Issue, { name, argument }: QuickAction, login: string): void {
  if (name === "close") target.state = "closed";
  if (name === "reopen") target.state = "open";
  if (name === "title") target.title = argument;
  if (!(target instanceof MergeRequest)) return;
  if (name === "draft" || name === "ready") target.draft = name === "draft";
  if (name === "target_branch") target.base = argument;
  if (name === "approve") target.approvers.push(login);
}
