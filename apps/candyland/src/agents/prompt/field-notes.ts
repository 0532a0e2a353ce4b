import type { Brief } from "@candyland/contracts";
import { hasContent, type JobName, jobs, nameOf } from "../jobs.ts";

/** By field. A note is sent only if the brief, or one of its repos, has something in that field. */
type Notes = Record<string, string>;

const forEveryone: Notes = {
  told:
    "What the user has said since the launch, oldest first, each `to` a run, quest or campaign. It has the authority " +
    "of `intent`. Later words win over earlier ones, and over any instruction, task, commitment, charter or plan that " +
    "they contradict. Act on what concerns your part of the work, and leave the rest to others.",
  campaign: "The goal and the decisions of the larger work, which bind you.",
  pullRequest: "The open pull request whose branch you are on.",
  warningsGiven: "The user has had these warnings. Do not repeat them.",
  agentGuides: "Files in that repo that are written for you. Read those that you have not been shown.",
  launchFolders:
    "The subfolders that the user started the work in. Their words and relative paths are probably about those.",
  attachments:
    "Files that the user gave with the intent. Open those that bear on your job before you start, pictures too, and " +
    "judge the result against them. They are read-only and outside your worktrees, where checks and other people " +
    "cannot reach them. Unless one has `mayBeCommitted`, it is private: put neither it nor its contents in a repo, a " +
    "commit message or a pull request.",
  skills:
    "The user's own instructions for certain kinds of work. When one's description fits what you are about to do, " +
    "read the file at its `path` and follow it, as far as your job allows. The files that it names are in its folder. " +
    "Use that copy, and never one in a worktree.",
};

const forEditors: Notes = {
  commitMessage:
    "The message of the whole change so far. Report another only if your edits make it untrue or incomplete, or a " +
    "hook objects to it, and then describe the whole change, not your fix.",
  proofs:
    "The proofs that stand. Any that you report for a commitment replace its old ones. Report one again whenever you " +
    "rename or move its test.",
};

const forBuilders: Notes = {
  task:
    "Your worktree already holds the tasks that it depends on. With `checkAt: integration`, failures that come from " +
    "another task's missing half are expected. A build that changes nothing fails, so if the task is already met, " +
    "escalate with the evidence.",
  told:
    "If it takes back all of your task, undo your edits and report those words as `withdrawnBy`. If it takes back a " +
    "part, build only the rest.",
};

const forReviewers: Notes = {
  told:
    "Judge by it too, and where it contradicts earlier words, by it alone. If it takes back or replaces a commitment, " +
    "name that in `withdrawn`, and put any replacement in `uncovered`. A hint withdraws nothing, and neither does " +
    "difficulty. Code that is left over from a withdrawn commitment must go: raise a blocker, or if you cannot, put " +
    "its removal in `uncovered`. Do the same for any part of a `rework` that is not done.",
  unquoted:
    "The user's words that no commitment quotes. Most are context. If one asks for something that no commitment " +
    "states, put that in `uncovered`.",
  oldTests:
    "With `failures`, the base's tests fail on the new code, though the edited tests pass. If a commitment requires " +
    "every one of those failures, say so in `oldTestsChangedBy`. If not, something was broken and its test weakened.",
  attention:
    "What else Candyland saw, such as skipped tests, changed functions that no test calls, and edits outside a task's " +
    "files. Examine each. A task that was left out is not a blocker, but what remains must work without it.",
  rounds:
    "Earlier reviews, with the coder's `fixes` and the tech lead's `rulings` on disputes. Confirm each earlier blocker's " +
    "fix in the code, then read it for new damage. Promote no old note, and raise no dismissed finding, without new " +
    "evidence. A real defect blocks even in the last round.",
  openNotes:
    "Notes of earlier reviews that stand in the open pull request. List in `outdatedNotes` each that the code now " +
    "makes untrue. The rest stay, so do not repeat them.",
  file: "In `diffs`: the patch was cut, so read the whole of it there.",
  current:
    "In `pullRequestsToWrite`: the description of a pull request that is open already. Write the title and the " +
    "description for the whole diff, and keep what is still true. Keep the words of each checkbox exactly, and write it " +
    "empty even where `current` has a tick: Candyland puts people's ticks back on the lines that match.",
  privateRepos:
    "In `pullRequestsToWrite`: repos that the readers of that pull request may not see. In its title and description, " +
    "and in every note and verdict on its repo, do not name them, quote them or say what changes in them.",
};

/** The lists whose entries have fields with notes of their own. */
const LISTS = ["repos", "diffs", "pullRequestsToWrite"];

function notesOf(job: JobName): Notes[] {
  const name = nameOf(job);
  if (jobs[job].access === "edit") return [forEveryone, forEditors, ...(name === "build" ? [forBuilders] : [])];
  return name === "review" || name === "intent-review" ? [forEveryone, forReviewers] : [forEveryone];
}

/** Adds `aboutFields`, which explains the fields that this brief has and that many lack. */
export function withFieldNotes(job: JobName, brief: Brief): Brief {
  const holders = [brief, ...LISTS.flatMap((list) => brief[list] ?? [])] as Record<string, unknown>[];
  const aboutFields: Notes = {};
  for (const [field, note] of notesOf(job).flatMap((notes) => Object.entries(notes))) {
    if (!holders.some((holder) => hasContent(holder[field]))) continue;
    aboutFields[field] = aboutFields[field] ? `${aboutFields[field]} ${note}` : note;
  }
  return Object.keys(aboutFields).length > 0 ? { ...brief, aboutFields } : brief;
}
