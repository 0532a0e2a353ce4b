import type { CommitStyle } from "../../config/settings/conventions.ts";
import type { Root } from "../clone/root.ts";

type Rules = Partial<CommitStyle>;

/** A tool that checks commits: where its configuration can be, and what that says. */
interface Tool {
  paths: RegExp;
  /** In a file that other tools share, what shows that this one is configured. */
  marker?: RegExp;
  rules(text: string): Rules;
}

const CONVENTIONAL = { conventionalCommits: true };
const SIGN_OFF = { signOff: true };
const PRESET_SUBJECT_LENGTHS: Record<string, number> = { conventional: 100, angular: 72 };

const numberAfter = (text: string, key: RegExp): number | undefined =>
  Number(text.match(new RegExp(`${key.source}["']?\\s*[:=]\\s*(\\d+)`, "m"))?.[1]) || undefined;

/**
 * The value of a commitlint rule, or "off". The configuration is often a program, which must not run outside the
 * sandbox, so its text is searched. The hook itself has the last word.
 */
function commitlintRule(text: string, name: string): string | undefined {
  const level = String.raw`["']?\s*:[\s[-]*(?<level>[\w.]+)`;
  const value = String.raw`[\s,-]*["']?always["']?[\s,]*(?:-\s+)?(?<value>\[[^\]]*\]|\d+|(?:\s*- [a-z]+\b)+)?`;
  const rule = text.match(new RegExp(`${name}${level}(?:${value})?`))?.groups;
  if (!rule) return undefined;
  return /^0$|Disabled/.test(rule.level ?? "") ? "off" : (rule.value ?? "");
}

function commitlint(text: string): Rules {
  const preset = text.match(/config-(conventional|angular)/)?.[1];
  const lengthOf = (name: string, inherited: number | undefined) => {
    const value = commitlintRule(text, name);
    return value === undefined ? inherited : Number(value) || undefined;
  };
  const types = commitlintRule(text, "type-enum")
    ?.replace(/^off$|\/\/.*/gm, "")
    .match(/[a-z]+/g);
  const signOffRules = ["signed-off-by", "trailer-exists"].map((name) => commitlintRule(text, name));
  return {
    ...((preset || types) && CONVENTIONAL),
    ...(/Signed-off-by/.test(text) && signOffRules.some((rule) => rule !== undefined && rule !== "off") && SIGN_OFF),
    types: types ?? undefined,
    subjectLength: lengthOf("header-max-length", preset ? PRESET_SUBJECT_LENGTHS[preset] : undefined),
    bodyLineLength: lengthOf("body-max-line-length", preset === "conventional" ? 100 : undefined),
  };
}

const gitlint = (text: string): Rules => ({
  ...(/^contrib\s*=.*(conventional-commits|CT1)/m.test(text) && CONVENTIONAL),
  ...(/^contrib\s*=.*(signed-off-by|CC1)/m.test(text) && SIGN_OFF),
  types: text.match(/^types\s*=(.*)/m)?.[1]?.match(/[a-z]+/g) ?? undefined,
  subjectLength: numberAfter(text, /\[(?:title-max-length|T1)\][^[]*?^line-length/) ?? 72,
  bodyLineLength: numberAfter(text, /\[(?:body-max-line-length|B1)\][^[]*?^line-length/) ?? 80,
});

const committed = (text: string): Rules => ({
  ...(/^style\s*=\s*["']conventional/m.test(text) && CONVENTIONAL),
  subjectLength: numberAfter(text, /^subject_length/),
  bodyLineLength: numberAfter(text, /^line_length/),
});

const commitizen = (text: string): Rules => (/cz[-_](customiz|emoji|jira|gitmoji)/.test(text) ? {} : CONVENTIONAL);

/** Where several say something, the first counts. */
const TOOLS: Tool[] = [
  { paths: /^(\.commitlintrc(\.\w+)?|commitlint\.config\.\w+)$/, rules: commitlint },
  { paths: /^package\.json$/, marker: /"commitlint"\s*:\s*\{/, rules: commitlint },
  { paths: /^\.gitlint$/, rules: gitlint },
  { paths: /^committed\.toml$/, rules: committed },
  { paths: /^(\.czrc|\.?cz\.(toml|json|yaml))$/, rules: commitizen },
  {
    paths: /^(pyproject\.toml|package\.json)$/,
    marker: /^\[tool\.commitizen\]|"commitizen"\s*:\s*\{/m,
    rules: commitizen,
  },
  { paths: /^(cog\.toml|release-please-config\.json|\.github\/semantic\.ya?ml)$/, rules: () => CONVENTIONAL },
  {
    paths: /^\.pre-commit-config\.yaml$/,
    marker: /id: (conventional-pre-commit|commitizen)/,
    rules: () => CONVENTIONAL,
  },
  { paths: /^(DCO(\.md|\.txt)?|\.github\/(workflows\/)?dco\.ya?ml)$/i, rules: () => SIGN_OFF },
];

const COMMENT_LINES = /^\s*(#|\/\/).*$/gm;

/** What the repo's tools for checking commits require. A rule that none of them sets is absent. */
export async function configuredStyle(root: Root): Promise<Rules> {
  const paths = await root.paths();
  const rules: [string, unknown][] = [];
  for (const tool of TOOLS) {
    for (const path of paths.filter((one) => tool.paths.test(one))) {
      const text = (await root.read(path))?.replace(COMMENT_LINES, "") ?? "";
      if (tool.marker?.test(text) ?? true) rules.unshift(...Object.entries(tool.rules(text)));
    }
  }
  return Object.fromEntries(rules.filter(([, value]) => value !== undefined));
}
