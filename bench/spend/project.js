const testFile = (name, module, title, lines) => `import assert from "node:assert/strict";
import { test } from "node:test";
import { ${name} } from "../src/${module}.js";

test("${title}", () => {
${lines.map((line) => `  ${line}`).join("\n")}
});
`;

/** A small library with one fault in each of its three modules. */
export const files = {
  "README.md": "# Units\n\nReads durations, sizes and names as people type them. Run the tests with `npm test`.\n",
  "package.json": `${JSON.stringify({ name: "units", type: "module", scripts: { test: "node --test" } }, null, 2)}\n`,
  "src/duration.js": `const SECONDS = { s: 1, m: 60, h: 3600, d: 86400 };

/** The seconds in a text such as "1h30m". */
export function parseDuration(text) {
  const parts = [...text.matchAll(/(\\d+)([smhd])/g)];
  if (parts.length === 0) throw new RangeError(\`Not a duration: \${text}\`);
  return parts.reduce((sum, [, count, unit]) => sum + Number(count) * SECONDS[unit], 0);
}

/** The shortest text that parseDuration reads as so many seconds. */
export function formatDuration(seconds) {
  let rest = seconds;
  let text = "";
  for (const [unit, size] of Object.entries(SECONDS).toReversed()) {
    if (rest >= size) text += Math.floor(rest / size) + unit;
    rest %= size;
  }
  return text || "0s";
}
`,
  "src/size.js": `const UNITS = ["B", "kB", "MB", "GB", "TB"];

/** A number of bytes in the largest unit that keeps it at 1 or above. */
export function formatSize(bytes) {
  const power = Math.floor(Math.log10(bytes) / 3);
  return \`\${Number((bytes / 1000 ** power).toFixed(1))} \${UNITS[power]}\`;
}
`,
  "src/slug.js": `/** A title as part of a URL. */
export function slugOf(title) {
  const words = title.toLowerCase().split(/[^a-z0-9]+/);
  return words.join("-");
}
`,
  "test/duration.test.js": testFile("parseDuration", "duration", "adds up the parts of a duration", [
    'assert.equal(parseDuration("1h30m"), 5400);',
    'assert.throws(() => parseDuration("soon"), RangeError);',
  ]),
  "test/size.test.js": testFile("formatSize", "size", "takes the largest unit", [
    'assert.equal(formatSize(1500), "1.5 kB");',
  ]),
  "test/slug.test.js": testFile("slugOf", "slug", "joins the words", [
    'assert.equal(slugOf("Hello, world"), "hello-world");',
  ]),
};

function fix({ id, name, request, from, to, assertion }) {
  const [source, test] = [`src/${id}.js`, `test/${id}-fault.test.js`];
  const reading = [
    { bash: `git log --oneline -5 && grep -rn ${name} src test` },
    { call: "Read", with: { file_path: source } },
    { call: "Read", with: { file_path: `test/${id}.test.js` } },
  ];
  const editing = [
    { call: "Write", with: { file_path: test, content: testFile(name, id, request, [assertion]) } },
    { call: "Edit", with: { file_path: source, old_string: from, new_string: to } },
    { bash: "npm test" },
  ];
  return { id, request, source, reading, editing, proof: { command: `node --test ${test}`, files: [test] } };
}

/** Each has the user's request, the steps of whoever reads the code and mends it, and the proof. */
export const fixes = [
  fix({
    id: "duration",
    name: "parseDuration",
    request: "Make parseDuration read fractions, so that 1.5h is 5400 seconds",
    from: "(\\d+)([smhd])",
    to: "(\\d+(?:\\.\\d+)?)([smhd])",
    assertion: 'assert.equal(parseDuration("1.5h"), 5400);',
  }),
  fix({
    id: "size",
    name: "formatSize",
    request: "Make formatSize give 0 B for an empty file",
    from: "Math.log10(bytes)",
    to: "Math.log10(Math.max(bytes, 1))",
    assertion: 'assert.equal(formatSize(0), "0 B");',
  }),
  fix({
    id: "slug",
    name: "slugOf",
    request: "Make slugOf leave no hyphen at either end",
    from: "words.join",
    to: "words.filter(Boolean).join",
    assertion: 'assert.equal(slugOf("Hello!"), "hello");',
  }),
];
