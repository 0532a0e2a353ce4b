import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { routes, type WorkRecord } from "@candyland/contracts";
import { run } from "@candyland/process";
import { prepareDemo } from "@candyland/replay/demo";
import { Command } from "commander";
import { exitCodeOf } from "../exit.ts";
import { interruptedBy } from "../interrupt.ts";
import { begin } from "../launch/launch.ts";
import { stdout } from "../output.ts";
import { showProgress } from "../progress/watch.ts";
import { blank, field, type Line } from "../render/layout.ts";
import { outcome } from "../render/outcome.ts";
import { heading, preview } from "../render/preview.ts";
import { call } from "../sidecar/client.ts";
import { ensureUp } from "../sidecar/ensure-up.ts";
import { findSidecar } from "../sidecar/find.ts";
import { bundled, type Home, homeOf } from "../sidecar/home.ts";
import { shutDown } from "../sidecar/shut-down.ts";

const introduction: Line[] = [
  { text: "This is a demo. Its agents are scripted: no model is called, and its spend is made up.", tone: "warning" },
  { text: "The worktrees, checks, merges and review loop are real, on a sample project in a temporary folder." },
  blank,
];

const farewell: Line[] = [
  blank,
  { text: "The demo's files are removed. To try your own repository, with real agents:" },
  { lead: "  ", text: 'detritus doctor\ndetritus run "<what you want done>" --repo <folder>', whole: true },
];

export const command = new Command("demo")
  .summary("watch a scripted run on a sample project; needs no login")
  .description("Take a sample project through a whole run with scripted agents. Needs no login and leaves no files.")
  .option("--exit", "end when the work has, instead of staying up to be explored")
  .action(async ({ exit }: { exit?: boolean }) => {
    const leave = AbortSignal.any([interruptedBy("SIGINT", "SIGTERM", "SIGHUP"), stdout.closed]);
    const explorable = !exit && process.stdin.isTTY && stdout.stream.isTTY;
    const folder = realpathSync(mkdtempSync(path.join(tmpdir(), "detritus-demo-")));
    const settings = { CANDYLAND_HOME: path.join(folder, "candyland"), CANDYLAND_PORT: "0" };
    try {
      stdout.print(introduction);
      const { repo, instruction, env } = await prepareDemo(folder, bundled("scripted-agent"));
      // Started in the user's folder, a sidecar would move a store that it finds there into this temporary home.
      const home = homeOf({ ...env, ...settings }, folder);
      const work = await showRun(home, repo, instruction, leave);
      process.exitCode = exitCodeOf[work.status];
      if (explorable && !leave.aborted) await stayUp(home, work, leave);
    } finally {
      const sidecar = await findSidecar(homeOf(settings));
      if (sidecar) await shutDown(sidecar, { force: true });
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    }
    stdout.print(farewell);
  });

async function showRun(home: Home, repo: string, prompt: string, leave: AbortSignal): Promise<WorkRecord> {
  const sidecar = await ensureUp(home);
  const input = { prompt, folders: [repo], deliver: "branch" as const, env: home.env, surface: "demo" };
  const begun = await begin(sidecar, await call(sidecar, routes.createRun, { input }));
  stdout.print([heading(begun), ...preview(begun), blank]);

  const work = await showProgress(home, begun, stdout, leave);
  if (!leave.aborted) stdout.print([blank, ...outcome(work), ...(await changedFiles(home, repo, work))]);
  return work;
}

async function changedFiles({ env }: Home, repo: string, { branches: [branch] }: WorkRecord): Promise<Line[]> {
  if (!branch) return [];
  const stat = await run("git", ["diff", "--stat=40", "HEAD", branch.commit], { cwd: repo, env, timeoutMs: 30_000 });
  return [field("Changed", stat.stdout.replace(/^ /gm, "").trimEnd())];
}

async function stayUp(home: Home, { id }: WorkRecord, leave: AbortSignal): Promise<void> {
  const commands = [
    `export CANDYLAND_HOME="${home.folder}"`,
    ...["logs", "diff"].map((name) => `node "${bundled("detritus")}" ${name} ${id}`),
  ];
  stdout.print([
    blank,
    { text: "The demo is still up. Explore it from another terminal:" },
    { lead: "  ", text: commands.join("\n"), whole: true },
    { text: "Press Enter to end it.", tone: "strong" },
  ]);
  const pressed = ["data", "end"].map((event) => once(process.stdin, event, { signal: leave }));
  await Promise.race(pressed).catch(() => {});
  process.stdin.destroy();
}
