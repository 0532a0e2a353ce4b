import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const dist = join(import.meta.dirname, "..", "dist");

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;

/**
 * A temp home with one small repo and a running sidecar, whose agents play `rules`.
 * @param {object[]} rules
 */
export function startScriptedMachine(rules) {
  const folder = mkdtempSync(join(tmpdir(), "bench-"));
  const repo = join(folder, "app");
  const env = {
    PATH: process.env.PATH,
    HOME: folder,
    CANDYLAND_PORT: "0",
    CANDYLAND_CLAUDE: join(dist, "scripted-agent.js"),
    REPLAY_SCENARIO: join(folder, "scenario.json"),
  };
  /** @param {string} program @param {string[]} args */
  const exec = (program, ...args) => execFileSync(program, args, { cwd: repo, env, encoding: "utf8", stdio: "pipe" });
  /** @param {string[]} args */
  const detritus = (...args) => exec(process.execPath, join(dist, "detritus.js"), ...args);

  mkdirSync(repo);
  writeFileSync(env.REPLAY_SCENARIO, JSON.stringify({ rules }));
  writeFileSync(join(folder, ".gitconfig"), "[user]\nname = Benchmark\nemail = benchmark@example.com\n");
  exec("git", "init", "--initial-branch=main");
  exec("git", "commit", "--allow-empty", "--message=Start");
  detritus("up");
  const { url, token, pid } = JSON.parse(readFileSync(join(folder, ".candyland", "endpoint.json"), "utf8"));

  return {
    home: join(folder, ".candyland"),
    exec,
    detritus,
    /** @param {string} path */
    get: async (path) =>
      JSON.parse(await (await fetch(url + path, { headers: { authorization: `Bearer ${token}` } })).text()),
    sidecarMegabytes: () => Math.round(Number(exec("ps", "-o", "rss=", "-p", String(pid))) / 1024),
    stop() {
      detritus("down", "--force");
      rmSync(folder, { recursive: true });
    },
  };
}
