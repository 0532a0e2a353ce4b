import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { dist, startScriptedMachine } from "../support/scripted-machine.js";
import { timesRun } from "./toolchain.js";
import { changedPaths, filterTree, writeTree } from "./trees.js";

const commitmentId = "request";

/** A planner with one commitment, a coder who leaves the form's tree, and a reviewer who approves everything. */
function rulesFor({ request }, { proof, cited, kind = "behaviour", tiesOldTests }, edit) {
  const proofs = proof ? [{ commitmentId, ...proof }] : [];
  const evidence = [
    ...(proof ? [{ kind: "proof", ...proof }] : []),
    ...(cited ? [{ kind: "diff", file: cited.file, quote: cited.line }] : []),
  ];
  const plan = {
    summary: "One task is enough.",
    tasks: [{ id: "main", title: "Make the change", instruction: request, files: ["**"], deps: [] }],
    commitments: [{ id: commitmentId, statement: request, quote: request, kind }],
  };
  const review = {
    summary: "The change does what was asked.",
    findings: [],
    verdicts: [{ commitmentId, verdict: "satisfied", evidence }],
    ...(tiesOldTests && { oldTestsChangedBy: [{ commitmentId, reason: "They expect the old behaviour." }] }),
  };
  return [
    { job: "plan", report: plan },
    { job: "build", steps: [{ bash: edit }], report: { summary: "Implemented and tested.", proofs } },
    { job: ["repair", "fix"], report: { summary: "It is right as it is.", proofs } },
    { job: "review", report: review },
  ];
}

/** Puts the form's files in `folder`, and returns the command with which a coder turns the base into them. */
function prepareEdit(folder, base, tree) {
  const changed = changedPaths(base, tree);
  writeTree(
    folder,
    filterTree(tree, (path) => changed.includes(path)),
  );
  const removed = Object.keys(base).filter((path) => !(path in tree));
  return [`cp -R '${folder}/.' .`, ...removed.map((path) => `rm '${path}'`)].join(" && ");
}

/** A sidecar of its own for one case, whose repo holds the old release. */
export function startPlayer(release, toolchain) {
  const machine = startScriptedMachine([], toolchain);
  const agentLog = `${machine.env.REPLAY_SCENARIO}.state/log.jsonl`;
  writeTree(machine.repo, release.base);
  machine.exec("git", "add", "--all");
  machine.exec("git", "commit", "--message=Add the old release");

  async function play(form) {
    const folder = mkdtempSync(join(machine.logs, "form-"));
    const rules = rulesFor(release, form, prepareEdit(join(folder, "files"), release.base, form.tree));
    const env = { ...machine.env, COMMAND_LOG: join(folder, "commands") };
    if (form.timeoutMs) env.CANDYLAND_CHECK_TIMEOUT_MS = String(form.timeoutMs);
    writeFileSync(env.REPLAY_SCENARIO, JSON.stringify({ rules }));
    writeFileSync(env.COMMAND_LOG, "");
    rmSync(agentLog, { force: true });

    const args = ["run", release.request, "--verify", release.check, "--deliver", "branch", "--json"];
    const start = performance.now();
    const record = await new Promise((resolve, reject) => {
      // A run that does not end `done` has an exit code too, so only a missing record is an error.
      execFile(process.execPath, [join(dist, "detritus.js"), ...args], { cwd: machine.repo, env }, (error, stdout) =>
        stdout ? resolve(JSON.parse(stdout)) : reject(error),
      );
    });
    const ms = performance.now() - start;

    const commands = readFileSync(env.COMMAND_LOG, "utf8");
    const entries = readFileSync(agentLog, "utf8").split("\n").filter(Boolean).map(JSON.parse);
    return {
      record,
      ms,
      agents: entries.filter(({ type }) => type === "start").length,
      scriptErrors: entries.flatMap(({ type, message, use }) =>
        type === "problem" ? message : use?.isError ? use.text : [],
      ),
      suiteRuns: timesRun(commands, release.check),
      proofRuns: timesRun(commands, release.proof),
    };
  }
  return { play, stop: machine.stop };
}
