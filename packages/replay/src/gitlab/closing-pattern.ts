import { HOST } from "./exchange.ts";

const VERB = "[Cc]los(?:e[sd]?|ing)|[Ff]ix(?:e[sd]|ing)?|[Rr]esolv(?:e[sd]?|ing)|[Ii]mplement(?:s|ed|ing)?";
const PATH = String.raw`[\w.-]+(?:/[\w.-]+)*?`;
const BY_URL = `https?://${HOST}/(${PATH})(?:/-)?/(?:issues|work_items)/`;
const REFERENCE = String.raw`(?:${BY_URL}|(${PATH})?#|GL-)(\d+)`;
const STATEMENT = String.raw`\b(?:${VERB}):? +(?:(?:issues? +)?${REFERENCE}(?: *,? +and +| *,? *)?)+`;

/**
 * The issues that a text closes under GitLab's default pattern. GitLab searches the raw text, code included.
 * `project` is missing for an issue of the same project.
 */
export function closedBy(text: string): { project: string | undefined; number: number }[] {
  const statements = text.match(new RegExp(STATEMENT, "g")) ?? [];
  const references = [...statements.join(" ").matchAll(new RegExp(REFERENCE, "g"))];
  return references.map(([, inUrl, inText, number]) => ({ project: inUrl ?? inText, number: Number(number) }));
}
