import type { CheckoutState } from "../clone/checkout/checkout-state.ts";
import type { Root } from "../clone/root.ts";

const ABOUT_PULL_REQUESTS = /\b(pull[- ]requests?|merge[- ]requests?|PRs?|MRs?|patches|contributions)\b/i;
const BRANCH_AS_TARGET =
  /\b(?:against|target(?:s|ing)?|into|onto|to|on|from|off)\s+(?:(?:the|our|branch)\s+)*(?<quote>[`*"'[]*)(?<name>[\w./-]*\w)(?<word>[`*"'\]]*\s+branch)?/gi;
const NEGATION = /\b(not|never|don't|no)\b[^,;]*$/i;
const DEVELOPMENT_BRANCHES = ["develop", "development", "dev", "next", "staging"];

/** The branch that features go to, if the checkout is set up for git-flow. */
export const gitFlowBranch = ({ settings }: CheckoutState): string | undefined =>
  settings.findLast(({ scope, key }) => scope === "local" && key === "gitflow.branch.develop")?.value;

/** Those of `branches` that a contributors' guide seems to send pull requests to. Prose is easily misread. */
export async function targetsInGuide(root: Root, guide: string | undefined, branches: string[]): Promise<string[]> {
  const text = (guide && (await root.read(guide))) ?? "";
  const sentences = text.split(/[.!?]\s|\n\s*(?:\n|[-*#]|\d+\.)/).filter((one) => ABOUT_PULL_REQUESTS.test(one));
  const targets = sentences.flatMap((sentence) =>
    [...sentence.matchAll(BRANCH_AS_TARGET)].flatMap(({ index, groups: { quote, name = "", word } = {} }) => {
      // In "add to the docs", a word that happens to be a branch's name is not meant as one.
      const isMeantAsBranch = quote || word || DEVELOPMENT_BRANCHES.includes(name);
      return isMeantAsBranch && branches.includes(name) && !NEGATION.test(sentence.slice(0, index)) ? name : [];
    }),
  );
  return [...new Set(targets)];
}
