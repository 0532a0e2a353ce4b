// Times code_map on 5,000 generated files, through the built `detritus mcp`. Run `npm run build` first.
import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, loadavg, tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const FILES = 5000;
const FUNCTIONS_PER_FILE = 8;
const WARM_CALLS = 5;
const detritus = fileURLToPath(new URL("../../dist/detritus.js", import.meta.url));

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
function generate(repo) {
  let bytes = 0;
  for (let n = 0; n < FILES; n++) {
    const [extension, language] = languages[n % languages.length];
    const functions = Array.from({ length: FUNCTIONS_PER_FILE }, (_, i) =>
      language.function(`step${n}_${i}`, `step${Math.floor(n / (i + 2))}_${i}`),
    );
    const text = [language.head(n), ...functions].join("\n");
    const folder = path.join(repo, `part-${n % 100}`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(path.join(folder, `file-${n}.${extension}`), text);
    bytes += text.length;
  }
  return bytes;
}

/** The seconds that each of so many calls takes in one new server. The first includes its start. */
async function timeCalls(count, options) {
  const server = spawn(process.execPath, [detritus, "mcp"], { ...options, stdio: ["pipe", "pipe", "inherit"] });
  const replies = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  const seconds = [];
  try {
    for (let id = 0; id < count; id++) {
      const start = performance.now();
      const params = { name: "code_map", arguments: {} };
      server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method: "tools/call", params })}\n`);
      const { value } = await replies.next();
      seconds.push((performance.now() - start) / 1000);
      if (!value?.includes(`of ${FILES} files`)) throw new Error(`code_map did not map every file: ${value}`);
    }
  } finally {
    server.stdin.end();
  }
  return seconds;
}

const home = mkdtempSync(path.join(tmpdir(), "bench-code-map-"));
try {
  const options = { cwd: path.join(home, "repo"), env: { PATH: process.env.PATH, HOME: home, USERPROFILE: home } };
  const bytes = generate(options.cwd);
  execFileSync("git", ["init", "--quiet"], options);
  execFileSync("git", ["add", "."], options);

  const [cold, ...warm] = await timeCalls(1 + WARM_CALLS, options);
  const [restarted] = await timeCalls(1, options);
  const median = warm.sort((a, b) => a - b)[Math.floor(WARM_CALLS / 2)];
  console.log(`${FILES} files, ${(bytes / 1e6).toFixed(1)} MB, ${languages.length} grammars`);
  console.log(`Node ${process.version}, ${availableParallelism()} cores, load ${loadavg()[0].toFixed(1)}`);
  console.log(`cold                  ${cold.toFixed(2)} s  (target 10 s)`);
  console.log(`warm, median of ${WARM_CALLS}     ${median.toFixed(2)} s  (target 0.5 s)`);
  console.log(`warm, in a new server ${restarted.toFixed(2)} s  (with its start)`);
} finally {
  rmSync(home, { recursive: true, force: true });
}
