import type { ForgeRepo } from "../forge/forge-repo.ts";
import { Refusal } from "./exchange.ts";

const MAX_CHARACTERS = { title: 255, description: 1_048_576, note: 1_000_000 };
const DRAFT_PREFIX = /^(\s*(\[draft\]|\(draft\)|draft:))+\s*/i;

export interface Position {
  path: string;
  /** A line that the change removed has only an `oldLine`. */
  line?: number;
  oldLine?: number;
  /** The merge request's commit at the time. */
  commit: string;
}

export interface Note {
  id: number;
  author: string;
  body: string;
  createdAt: string;
  /** The id of its discussion. */
  discussion: string;
  /** Written by GitLab itself, as in "added 1 commit". */
  system?: boolean;
  internal?: boolean;
  resolved?: boolean;
  position?: Position;
}

/** An issue, or what a merge request has in common with one. Each kind has its own numbers. */
export class Issue {
  title = "";
  body = "";
  state: "open" | "closed" = "open";
  confidential = false;
  readonly createdAt = new Date().toISOString();
  readonly notes: Note[] = [];
  /** Every quick action that GitLab found in its description or in a note. */
  readonly quickActions: string[] = [];

  constructor(
    readonly id: number,
    readonly number: number,
    readonly url: string,
    readonly author: string,
  ) {}

  /** The notes that people wrote. */
  get comments(): Note[] {
    return this.notes.filter(({ system }) => !system);
  }
}

export class MergeRequest extends Issue {
  head = "";
  base = "";
  /** The project in which `head` lies, if that is another one. */
  fork?: ForgeRepo & { id: number };
  /** Whether those who can merge it may push to its branch in the fork. */
  allowsCollaboration = false;
  merged = false;
  mergeCommit?: string;
  /** While this is set, GitLab has not worked out whether it can be merged. */
  isBeingChecked = false;
  readonly approvers: string[] = [];
  readonly reviewers: Record<string, "unreviewed" | "reviewed" | "requested_changes" | "approved"> = {};

  /** GitLab keeps no flag: the title decides. */
  get draft(): boolean {
    return DRAFT_PREFIX.test(this.title);
  }

  set draft(draft: boolean) {
    this.title = `${draft ? "Draft: " : ""}${this.title.replace(DRAFT_PREFIX, "")}`;
  }

  get ref(): string {
    return `refs/merge-requests/${this.number}/head`;
  }
}

export function checkLengths(texts: Partial<Record<keyof typeof MAX_CHARACTERS, string>>): void {
  for (const field of ["title", "description", "note"] as const) {
    const most = MAX_CHARACTERS[field];
    if ([...(texts[field] ?? "")].length > most) {
      throw Refusal.invalid(field, `is too long (maximum is ${most} characters)`);
    }
  }
}
