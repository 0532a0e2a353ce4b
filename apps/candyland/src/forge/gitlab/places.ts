import parseDiff from "parse-diff";
import type { Thread } from "../conversations.ts";
import type { FileDiff, Position } from "./shapes.ts";

/** Where a discussion lies. GitLab keeps no hunk with it, so that comes from the diff, if that is still of its commit. */
export function placeOf(
  position: Position | null | undefined,
  current: { commit: string; diffs: FileDiff[] },
): Pick<Thread, "place" | "hunk"> {
  if (!position) return { place: "the merge request as a whole", hunk: "" };
  const { new_path, old_path, new_line, old_line, head_sha } = position;
  const path = new_path ?? old_path ?? "";
  const line = new_line ?? old_line;
  if (!line) return { place: path, hunk: "" };
  if (head_sha && head_sha !== current.commit)
    return { place: `${path} (line ${line} of an earlier commit)`, hunk: "" };
  const diff = current.diffs.find((file) => file.new_path === path)?.diff ?? "";
  return { place: new_line ? `${path}:${line}` : `${path} (removed line ${line})`, hunk: hunkUpTo(diff, position) };
}

function hunkUpTo(diff: string, { new_line, old_line }: Position): string {
  const isCommented = (change: parseDiff.Change) => {
    if (change.type === "normal") return change.ln2 === new_line;
    return change.type === "add" ? change.ln === new_line : !new_line && change.ln === old_line;
  };
  for (const { content, changes } of parseDiff(diff).flatMap(({ chunks }) => chunks)) {
    const end = changes.findIndex(isCommented);
    if (end >= 0) return [content, ...changes.slice(0, end + 1).map((change) => change.content)].join("\n");
  }
  return "";
}
