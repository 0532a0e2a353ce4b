import { join } from "node:path";
import { type RepoSummary, routes, type WorkRecord } from "@candyland/contracts";
import { Command } from "commander";
import { exitCodeOf, exitCodes, Failure, messageOf } from "../cli/exit.ts";
import { examples } from "../cli/help.ts";
import { checkInput } from "../cli/input.ts";
import { interruptedBy } from "../cli/interrupt.ts";
import { dismissNotices } from "../cli/notices.ts";
import { messageOutput, type OutputFormat, stdout } from "../cli/output.ts";
import { json } from "../hosts/config/json.ts";
import { readSettings, writeAtomically } from "../hosts/disk.ts";
import { announce } from "../launch/launch.ts";
import { absoluteFolder, launchFlags } from "../launch/options.ts";
import { type RuntimeOptions, runtimeFields, withRuntimeOptions } from "../launch/runtime-options.ts";
import { showProgress } from "../progress/watch.ts";
import { commandLines } from "../render/preview.ts";
import { outcome } from "../render/status/outcome.ts";
import { blank, field, type Line } from "../render/terminal/layout.ts";
import { call } from "../sidecar/client.ts";
import { ensureUp } from "../sidecar/ensure-up.ts";
import { homeOf } from "../sidecar/home.ts";
import { controlWork } from "../sidecar/work.ts";

interface Options extends OutputFormat, RuntimeOptions {
  repo?: string;
  base?: string;
  tokenCap?: number;
  costCap?: number;
}

const SETTINGS_FILE = ".candyland.json";

export const command = withRuntimeOptions(new Command("init"))
  .summary("find a repo's set-up and checks, and write them to .candyland.json")
  .description(
    "Try the repo's set-up and checks on its base. If the discovered ones fail or run no test, an agent proposes " +
      "others. Those that pass are written to .candyland.json in your checkout, where your own commands stay. " +
      "Exits 0 if they pass, 1 if none do, and 3 if the agent cannot start.",
  )
  .option("--repo <dir>", "the repository (default: .)")
  .option("--base <branch>", "try them on this branch (default: the remote's default branch)")
  .option("--token-cap <tokens>", "the most that the agent may use (default: 3 million)", Number)
  .option("--cost-cap <usd>", "the same, in dollars (default: none)", Number)
  .option("--json", "print the result as JSON; progress goes to stderr")
  .addHelpText("after", examples("init", "init --repo ~/app --json"))
  .action(async (options: Options) => {
    const work = await tryCommands(options);
    const { id, status, reason, repos } = work;
    const [repo] = repos;
    if (!repo) throw new Failure(`${id} has no repo`);

    const hasPassed = status === "done";
    const file = join(repo.path, SETTINGS_FILE);
    const written = hasPassed ? addCommands(file, repo) : [];
    const result = hasPassed ? resultLines(file, repo, written) : [field("Wrote", "nothing")];
    messageOutput(options).print([blank, ...outcome(work), ...result]);
    const passed = hasPassed ? { setup: repo.setup, checks: repo.checks } : { setup: null, checks: null };
    if (options.json) stdout.json({ id, status, reason, file, written, ...passed });
    process.exitCode = hasPassed ? exitCodes.ok : exitCodeOf[status] || exitCodes.failed;
  });

/** Returns the run once it has ended or needs a person. Ctrl-C stops it, since nobody would write its result. */
async function tryCommands(options: Options): Promise<WorkRecord> {
  const home = homeOf();
  const { repo = ".", base, tokenCap, costCap } = options;
  const fields = { folder: absoluteFolder(repo), base, tokenCap, costCap, env: home.env, surface: "cli" };
  const input = checkInput(routes.init.input, { ...fields, ...runtimeFields(options) }, launchFlags);
  const sidecar = await ensureUp(home);
  const output = messageOutput(options);
  const run = await call(sidecar, routes.init, { input });
  announce(sidecar, run, output);

  const interrupted = interruptedBy("SIGINT");
  const work = await showProgress(home, run, output, interrupted);
  if (interrupted.aborted && work.endedAt === null) return controlWork(await ensureUp(home), run.id, "stop");
  await dismissNotices(await ensureUp(home), run.id);
  return work;
}

/** Adds the commands that the file does not name yet, and leaves the rest of its text alone. Returns the new keys. */
function addCommands(file: string, { setup, checks, proposed }: RepoSummary): string[] {
  try {
    const before = readSettings(file) ?? { byteOrderMark: "", text: "" };
    let text = before.text.trim() === "" ? json.empty : before.text;
    const own = json.parse(text);
    const added: Record<string, string[]> = {};
    // An empty `setup` turns discovery off, which is wanted only if the discovered one failed.
    if (own.setup === undefined && (setup.length > 0 || proposed.includes("setup"))) added.setup = setup;
    if (own.verify === undefined || (Array.isArray(own.verify) && own.verify.length === 0)) added.verify = checks;

    // Each key is added at the top, so the last goes in first.
    for (const [key, value] of Object.entries(added).reverse()) text = json.add(json.remove(text, [key]), [key], value);
    if (Object.keys(added).length > 0) writeAtomically(file, before.byteOrderMark + text);
    return Object.keys(added);
  } catch (cause) {
    throw new Failure(`the commands pass, but ${file} could not be written: ${messageOf(cause)}`, { cause });
  }
}

function resultLines(file: string, repo: RepoSummary, written: string[]): Line[] {
  if (written.length === 0) return [...commandLines(repo), field("Wrote", `nothing; ${file} already names them`)];
  return [...commandLines(repo), field("Wrote", `${written.join(" and ")} to ${file}`)];
}
