import { oneLine, type ReworkFinding, type WorkRecord } from "@candyland/contracts";
import { createContext } from "react";
import { useDraft } from "../ui/forms/drafts.ts";

/** A file of one commit's diff, or a line of it. */
export interface Place {
  repo: string;
  commit: string;
  file: string;
  /** A removed line has its number in the old file. */
  line?: { number: number; isRemoved: boolean; code: string };
}

export interface Comment extends Place {
  text: string;
}

export interface Comments {
  /** Whether the work has several repos, so that a file's name may not say which is meant. */
  namesRepos: boolean;
  /** Also those whose box is open and still empty. */
  all: Comment[];
  at(place: Place): Comment | undefined;
  write(place: Place, text: string): void;
  remove(place: Place): void;
  discard(): void;
}

/** Without it, a diff is only for reading. */
export const CommentsContext = createContext<Comments | undefined>(undefined);

export const keyOf = ({ repo, commit, file, line }: Place): string =>
  JSON.stringify([repo, commit, file, line?.number, line?.isRemoved]);

/** The comments on a piece of work that have not been sent. Each keystroke is kept. */
export function useComments({ id, repos }: WorkRecord): Comments {
  const [all, setAll, discard] = useDraft<Comment[]>(id, "comments", []);
  const at = (place: Place) => all.find((comment) => keyOf(comment) === keyOf(place));
  return {
    namesRepos: repos.length > 1,
    all,
    at,
    write(place, text) {
      const earlier = at(place);
      const written = { ...place, text };
      setAll(earlier ? all.map((comment) => (comment === earlier ? written : comment)) : [...all, written]);
    },
    remove: (place) => setAll(all.filter((comment) => keyOf(comment) !== keyOf(place))),
    discard,
  };
}

export const written = ({ all }: Comments): Comment[] => all.filter(({ text }) => text.trim() !== "");

export const placeText = ({ file, line }: Place): string =>
  line ? `${line.isRemoved ? "removed line" : "line"} ${line.number} of ${file}` : file;

const QUOTED_CHARACTERS = 200;

/** A finding's line is one of the offered commit. Any other line is quoted instead. */
export function findingOf({ repo, commit, file, line, text }: Comment, offered: string[]): ReworkFinding {
  const issue = text.trim();
  if (!line) return { repo, file, issue };
  const isCurrent = offered.includes(commit);
  if (isCurrent && !line.isRemoved) return { repo, file, line: line.number, issue };
  const which = isCurrent ? `the removed line ${line.number}` : "this line of an earlier version";
  return { repo, file, issue: `On ${which}, \`${oneLine(line.code, QUOTED_CHARACTERS)}\`: ${issue}` };
}
