import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const FUNCTIONS_PER_FILE = 8;

const script = (types) => ({
  head: (n) =>
    `export class Item${n} {\n  constructor(count${types ? ": number" : ""}) {\n    this.count = count;\n  }\n}\n`,
  function: (name, callee) => `export function ${name}(items${types ? ": number[]" : ""}) {
  let total = 0;
  for (const item of items) {
    if (item > 3) total += ${callee}([item, total]);
  }
  return total;
}\n`,
});

const languages = Object.entries({
  ts: script(true),
  tsx: script(true),
  js: script(false),
  go: {
    head: (n) => `package app\n\ntype Item${n} struct {\n\tCount int\n}\n`,
    function: (name, callee) => `func ${name}(items []int) int {
\ttotal := 0
\tfor _, item := range items {
\t\tif item > 3 {
\t\t\ttotal += ${callee}([]int{item, total})
\t\t}
\t}
\treturn total
}\n`,
  },
  py: {
    head: (n) => `class Item${n}:\n    def __init__(self, count):\n        self.count = count\n`,
    function: (name, callee) => `def ${name}(items):
    total = 0
    for item in items:
        if item > 3:
            total += ${callee}([item, total])
    return total\n`,
  },
  rs: {
    head: (n) => `pub struct Item${n} {\n    count: i64,\n}\n`,
    function: (name, callee) => `pub fn ${name}(items: &[i64]) -> i64 {
    let mut total = 0;
    for item in items {
        if *item > 3 {
            total += ${callee}(&[*item, total]);
        }
    }
    total
}\n`,
  },
});

/** No two files are alike, or the cache would spare the cold run its work. Returns the size in bytes. */
export function generateSources(repo, files) {
  let bytes = 0;
  for (let n = 0; n < files; n++) {
    const [extension, language] = languages[n % languages.length];
    const functions = Array.from({ length: FUNCTIONS_PER_FILE }, (_, i) =>
      language.function(`step${n}_${i}`, `step${Math.floor(n / (i + 2))}_${i}`),
    );
    const text = [language.head(n), ...functions].join("\n");
    const folder = join(repo, `part-${n % 100}`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `file-${n}.${extension}`), text);
    bytes += text.length;
  }
  return bytes;
}
