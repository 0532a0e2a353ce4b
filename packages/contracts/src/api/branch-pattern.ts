import { z } from "zod";

/** Each part of a ref is a file's name, and git needs room for a `.lock` behind it. */
const MOST_BYTES = 200;

export const BRANCH_PLACEHOLDER = /\{(slug|id|issue)\}/g;

/** The rules of `git check-ref-format --branch`, and the names that git would take for something else. */
const FAULTS: [RegExp, string][] = [
  [/^$/, "is empty"],
  [/[{}]/, "may have only the placeholders {slug}, {id} and {issue}"],
  [/[\s\p{Cc}\p{Cf}]/u, "must not contain a space or a control character"],
  [/[~^:?*[\\]/, "must not contain any of ~ ^ : ? * [ \\"],
  [/\.\./, "must not contain two dots in a row"],
  [/^[-+]/, "must not start with - or +"],
  [/^\/|\/\/|\/$/, "must not start or end with a slash, or have two in a row"],
  [/(^|\/)\.|\.$/, "must not end with a dot, or have a part that starts with one"],
  [/\.lock(\/|$)/, "must not have a part that ends in .lock"],
  [/^(@|HEAD|[\da-f]{40})$|^refs\//, "would be read by git as something other than a branch's name"],
];

/** Why git would not take this as the name of a branch. */
export function branchNameFault(name: string): string | undefined {
  if (new TextEncoder().encode(name).length > MOST_BYTES) return `is longer than ${MOST_BYTES} bytes`;
  return FAULTS.find(([pattern]) => pattern.test(name))?.[1];
}

/** The name of a branch, which may have placeholders. */
export const BranchPattern = z.string().superRefine((pattern, context) => {
  const message = branchNameFault(pattern.replace(BRANCH_PLACEHOLDER, "x"));
  if (message) context.addIssue({ code: "custom", message });
});
