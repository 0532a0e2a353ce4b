import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { amount, atMost, note } from "../support/figures.js";
import { generateSources } from "../support/generated-sources.js";
import { median, sample, timed } from "../support/samples.js";
import { dist } from "../support/scripted-machine.js";

const FILES = 5000;
const WARM_CALLS = 5;

/** The seconds that each of so many calls takes in one new `detritus mcp`. The first includes its start. */
async function timeCalls(count, options) {
  const server = spawn(process.execPath, [join(dist, "detritus.js"), "mcp"], {
    ...options,
    stdio: ["pipe", "pipe", "inherit"],
  });
  const closed = once(server, "close");
  const replies = createInterface({ input: server.stdout })[Symbol.asyncIterator]();

  async function callMap(id) {
    const params = { name: "code_map", arguments: {} };
    server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method: "tools/call", params })}\n`);
    const { value } = await replies.next();
    if (!value?.includes(`of ${FILES} files`)) throw new Error(`code_map did not map every file: ${value}`);
  }

  try {
    return await sample(count, async (id) => (await timed(() => callMap(id))) / 1000);
  } finally {
    server.stdin.end();
    await closed;
  }
}

export async function* measure() {
  const home = mkdtempSync(join(tmpdir(), "bench-code-map-"));
  try {
    const options = { cwd: join(home, "repo"), env: { PATH: process.env.PATH, HOME: home, USERPROFILE: home } };
    const bytes = generateSources(options.cwd, FILES);
    execFileSync("git", ["init", "--quiet"], options);
    execFileSync("git", ["add", "."], options);
    yield note("The repo", `${amount(FILES, "files")} in all six grammars, ${amount(bytes / 1e6, "MB")}`);

    const [cold, ...warm] = await timeCalls(1 + WARM_CALLS, options);
    yield atMost("`code_map`, cold", cold, 10, "s");
    yield atMost(`Warm, the median of ${WARM_CALLS}`, median(warm), 0.5, "s");
    const [restarted] = await timeCalls(1, options);
    yield note("From the cache on disk, with a new server's start", amount(restarted, "s"));
  } finally {
    rmSync(home, { recursive: true });
  }
}
