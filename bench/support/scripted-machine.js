import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const POLL_MS = 200;

export const dist = join(import.meta.dirname, "..", "..", "dist");

/** A temp home with one empty repo and a running sidecar, whose agents follow `rules`. `variables` add to its environment. */
export function startScriptedMachine(rules, variables = {}) {
  const folder = mkdtempSync(join(tmpdir(), "bench-"));
  const home = join(folder, ".candyland");
  const repo = join(folder, "app");
  const logs = join(folder, "logs");
  const env = {
    PATH: process.env.PATH,
    HOME: folder,
    CANDYLAND_PORT: "0",
    CANDYLAND_KEEP_AWAKE: "off",
    CANDYLAND_CLAUDE: join(dist, "scripted-agent.js"),
    REPLAY_SCENARIO: join(folder, "scenario.json"),
    ...variables,
    // The scripted agents and the benchmarks' checks keep their logs in these.
    CANDYLAND_SANDBOX_WRITE: [join(folder, "scenario.json.state"), logs, variables.CANDYLAND_SANDBOX_WRITE ?? []]
      .flat()
      .join(":"),
  };
  const exec = (program, ...args) => execFileSync(program, args, { cwd: repo, env, encoding: "utf8", stdio: "pipe" });
  const detritus = (...args) => exec(process.execPath, join(dist, "detritus.js"), ...args);
  const endpoint = () => JSON.parse(readFileSync(join(home, "endpoint.json"), "utf8"));

  async function request(path, body) {
    const { url, token } = endpoint();
    const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
    const response = await fetch(url + path, { headers, method: body ? "POST" : "GET", body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response;
  }

  const get = async (path) => (await request(path)).json();
  const post = async (path, body = {}) => (await request(path, body)).json();

  /** Launches work at L3, and throws unless it ends `done`. */
  async function runToEnd(collection, input) {
    const { id } = await post(`/api/${collection}`, { folders: [repo], autonomyLevel: "L3", ...input });
    let work = await post(`/api/work/${id}/begin`);
    while (work.status === "running") {
      await sleep(POLL_MS);
      work = await get(`/api/work/${id}`);
    }
    if (work.status !== "done") throw new Error(`The ${work.kind} is ${work.status}: ${work.reason?.message}`);
  }

  for (const path of [repo, logs]) mkdirSync(path);
  writeFileSync(env.REPLAY_SCENARIO, JSON.stringify({ rules }));
  writeFileSync(join(folder, ".gitconfig"), "[user]\nname = Benchmark\nemail = benchmark@example.com\n");
  exec("git", "init", "--initial-branch=main");
  exec("git", "commit", "--allow-empty", "--message=Start");
  detritus("up");

  return {
    folder,
    home,
    logs,
    repo,
    env,
    exec,
    detritus,
    endpoint,
    request,
    get,
    post,
    runToEnd,
    sidecarMegabytes: () => Number(exec("ps", "-o", "rss=", "-p", String(endpoint().pid))) / 1024,
    stop() {
      detritus("down", "--force");
      // Several times as fast as Node's own removal, on a real repo's dependencies.
      execFileSync("rm", ["-rf", folder]);
    },
  };
}
