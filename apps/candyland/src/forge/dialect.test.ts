import { lexer } from "marked";
import { describe, expect, test } from "vitest";
import { dialect as github } from "./github/dialect.ts";
import { dialect as gitlab, withoutQuickActions } from "./gitlab/dialect.ts";

/** The tests write the zero-width space as `·`. */
const shown = (text: string) => text.replaceAll("\u200b", "·");

function expectEscaped(escapeText: (text: string) => string, text: string, escaped: string) {
  expect(shown(escapeText(text))).toBe(escaped);
  expect(shown(escapeText(escapeText(text)))).toBe(escaped);
}

describe.each([github, gitlab])("on $name", ({ escapeMarkdown, escapePlainText }) => {
  test.for([
    "## Why\n\n- **Bold**, _see_ #12 and [a link](https://example.com/@me)\n\n| a |\n|---|\n| me@example.com |",
    "Use `@types/node` and `Array<T>`, as <https://example.com> says, if a < b.",
    "1. Then:\n\n   ```py\n   @cache\n   <b> <!-- kept -->\n   ```\n\n~~~\n/usr/bin/env x\n~~~",
  ])("%j stays as it is", (text) => {
    expect(escapeMarkdown(text)).toBe(text);
  });

  test.for([
    ["cc @all, _@bob_, a/@org/team, \\@eve and &#64;max", "cc @·all, _@·bob_, a/@·org/team, \\@·eve and &#64;·max"],
    ["\\`@bob\\` and `open @eve", "\\`@·bob\\` and `open @·eve"],
    ["a<!-- candyland:x -->b <!-- open", "ab &lt;!-- open"],
    ["<details>\n`@bob`\n<img src=x>", "&lt;details>\n`@bob`\n&lt;img src=x>"],
    ["`a\n<!-- b`", "`a\n&lt;!-- b`"],
    ["Run:\r\n````sh\r\nmake", "Run:\n````sh\nmake\n````"],
  ])("%j becomes %j", ([text, escaped]) => expectEscaped(escapeMarkdown, text, escaped));

  test("what follows escaped text is not taken into it", () => {
    for (const text of ["```\nopen", "- ```\n  open", "> ~~~\n> open", "<pre>", "<!--"]) {
      expect(lexer(`${escapeMarkdown(text)}\n\n## Next`).at(-1), text).toMatchObject({ type: "heading" });
    }
  });

  test("plain text mentions nobody, turns no CI off and gives a terminal no orders", () => {
    expectEscaped(escapePlainText, "For \u001b[31m@bob\u202e [skip ci]", "For @·bob (skip ci)");
    expect(escapePlainText("fix: UTF-8 in #8; prefix #9")).toBe("fix: UTF-8 in #8; prefix #9");
  });
});

test.for([
  ["Fixes #1, **closes** acme/app#2", "Fixes issue #1, **closes** issue acme/app#2"],
  ["Resolves: GH-4 in `fixes #5`", "Resolves: issue GH-4 in `fixes #5`"],
  ["fixed [it](x), fixed [#6](x)", "fixed [it](x), fixed issue [#6](x)"],
])("GitHub closes no issue for %j", ([text, escaped]) => expectEscaped(github.escapeMarkdown, text, escaped));

test.for([
  ["fixed\nhttps://github.com/acme/app/issues/6", "fixed\nissue https://github.com/acme/app/issues/6"],
  ["Fi\u001b[31mxes \u0007#7\r\n\tnext", "Fixes issue #7\n\tnext"],
  ["Docs only [no ci]\n\nskip-checks: true", "Docs only (no ci)\n\n(skip-checks) true"],
])("a commit for GitHub says %j as %j", ([text, escaped]) => expectEscaped(github.escapePlainText, text, escaped));

test.for([
  ["Implements #1, fixing issues a/b/c#2", "Implements ·#1, fixing ·issues a/b/c#2"],
  ["```\nFixes #3\n```", "```\nFixes ·#3\n```"],
  ["Closes https://example.com, #4", "Closes ·https://example.com, #4"],
  ["Resolves https://gitlab.com/a/b/-/work_items/5", "Resolves ·https://gitlab.com/a/b/-/work_items/5"],
  ["/merge\n- /close\n  /label ~x\n\n/api/v4 and a /merge", "·/merge\n- ·/close\n  ·/label ~x\n\n/api/v4 and a /merge"],
  ["````\n```\n/merge\n````", "````\n```\n /merge\n````"],
])("GitLab acts on nothing in %j", ([text, escaped]) => expectEscaped(gitlab.escapeMarkdown, text, escaped));

test("a commit for GitLab closes no issue", () => {
  const escaped = "Fixes the issue #1, implements the issues #2 and #3 (ci_skip)";
  expectEscaped(gitlab.escapePlainText, "Fixes #1, implements issues #2 and #3 [ci_skip]", escaped);
});

test("a whole description keeps its HTML and its closing line, but no quick action", () => {
  const body = "<!-- mark -->\nCloses #1\n<details>\n/approve\n\n\r/mer\rge\n</details>";
  expect(shown(withoutQuickActions(body))).toBe(
    "<!-- mark -->\nCloses #1\n<details>\n·/approve\n\n·/merge\n</details>",
  );
});

test("an issue is named as briefly as its place allows, and lines are linked in each forge's way", () => {
  const repo = { scheme: "https", host: "git.example", owner: "acme/sub", name: "app" };
  const lineFor = (url: string) => gitlab.issueLine(repo, { url, number: 7 }, true);
  const lines = { commit: "abc", file: "a (1)/é.ts", line: 2, endLine: 3 };

  expect(lineFor("https://git.example/acme/sub/app/-/issues/7")).toBe("Closes #7");
  expect(lineFor("https://git.example/acme/other/-/work_items/7")).toBe("Closes acme/other#7");
  expect(lineFor("https://github.com/acme/app/issues/7")).toBe("Part of https://github.com/acme/app/issues/7");
  expect(gitlab.blobUrl(repo, lines)).toBe("https://git.example/acme/sub/app/-/blob/abc/a%20%281%29/%C3%A9.ts#L2-3");
  expect(github.blobUrl(repo, lines)).toMatch(/app\/blob\/abc\/.*#L2-L3$/);
});
