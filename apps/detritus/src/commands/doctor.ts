import { type Diagnosis, System } from "@candyland/contracts";
import { run } from "@candyland/process";
import { Command } from "commander";
import { exitCodes, Failure, messageOf } from "../cli/exit.ts";
import { type OutputFormat, show } from "../cli/output.ts";
import { parseJson } from "../cli/parse-json.ts";
import type { Line, LineTone } from "../render/terminal/layout.ts";
import { ensureUpIfUnfinished } from "../sidecar/ensure-up.ts";
import { bundledProgram, type Home, homeOf } from "../sidecar/home.ts";

const TIMEOUT_MS = 120_000;

export const command = new Command("doctor")
  .summary("check programs, logins and settings")
  .description(
    "Check the runtimes, git, gh, glab, their logins, the sandbox, settings, port and data folder, and Temporal if it is set up. Exits 1 on any error.",
  )
  .option("--worker", "check only what a worker needs, which is no gh, glab or port")
  .option("--json", "print the findings as JSON")
  .action(async ({ worker, ...format }: OutputFormat & { worker?: boolean }) => {
    const home = homeOf();
    const system = await diagnose(home, worker ? ["--worker"] : []);
    await ensureUpIfUnfinished(home).catch((error) => system.diagnoses.push(cannotResume(error)));
    show(system, diagnosisLines, format);
    if (system.diagnoses.some(({ state }) => state === "error")) process.exitCode = exitCodes.failed;
  });

/** It runs in a new process, because a running sidecar may not have this shell's environment. */
async function diagnose({ cwd, env }: Home, flags: string[]): Promise<System> {
  const launch = { cwd, env, timeoutMs: TIMEOUT_MS };
  const { stdout, stderr, timedOut } = await run(
    process.execPath,
    [bundledProgram("candyland"), "--doctor", ...flags],
    launch,
  );
  const system = System.safeParse(parseJson(stdout));
  if (system.success) return system.data;
  throw new Failure(`the diagnosis ${timedOut ? "timed out" : "failed"}`, { detail: stderr.trim().slice(-4000) });
}

const cannotResume = (error: unknown): Diagnosis => ({
  name: "unfinished work",
  state: "error",
  detail: messageOf(error),
  remedy: "Fix what the log names, then run `detritus up`.",
});

const symbols: Record<Diagnosis["state"], { prefix: string; tone: LineTone }> = {
  ok: { prefix: "[✓] ", tone: "good" },
  warning: { prefix: "[!] ", tone: "warning" },
  error: { prefix: "[✗] ", tone: "bad" },
};

const diagnosisLines = ({ diagnoses }: System): Line[] =>
  diagnoses.flatMap(({ name, state, detail, remedy }) => [
    { ...symbols[state], text: `${name}: ${detail}` },
    ...(remedy ? [{ prefix: "    → ", text: remedy }] : []),
  ]);
