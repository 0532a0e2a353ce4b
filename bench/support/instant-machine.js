import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startScriptedMachine } from "./scripted-machine.js";

/** A scripted machine whose agents and `gh` cost next to nothing. `reports` holds the report of each job. */
export function startInstantMachine(reports, variables = {}) {
  const folder = mkdtempSync(join(tmpdir(), "bench-instant-"));
  const setReport = (job, report) => writeFileSync(join(folder, `${job}.json`), JSON.stringify(report));
  for (const [job, report] of Object.entries(reports)) setReport(job, report);
  const machine = startScriptedMachine([], {
    CANDYLAND_CLAUDE: join(import.meta.dirname, "instant-agent.sh"),
    CANDYLAND_GH: join(import.meta.dirname, "instant-gh.sh"),
    INSTANT_FOLDER: folder,
    CANDYLAND_SANDBOX_WRITE: folder,
    ...variables,
  });

  return {
    ...machine,
    setReport,
    checksSoFar: () => statSync(join(folder, "checks.log"), { throwIfNoEntry: false })?.size ?? 0,
    /** When each agent printed its last word, in milliseconds since the epoch. */
    agentEnds: () =>
      [...readFileSync(join(folder, "ends.log"), "utf8").matchAll(/^(\S+) (\S+) (\S+)$/gm)].map(
        ([, job, task, at]) => ({
          job,
          task,
          at: at * 1000,
        }),
      ),
    stop() {
      machine.stop();
      rmSync(folder, { recursive: true });
    },
  };
}

/** The reports of a run of so many independent tasks, each of which writes one file. */
export const reportsOfRun = (count) => ({
  plan: {
    summary: "One file a task.",
    tasks: Array.from({ length: count }, (_, n) => `t${n + 1}`).map((id) => ({
      id,
      title: `Write ${id}.txt`,
      instruction: `Write ${id}.txt`,
      files: [`${id}.txt`],
      deps: [],
    })),
  },
  build: { summary: "Written." },
  review: { summary: "Sound.", findings: [] },
});

/** A check that passes at once, and adds a byte to `checks.log`. */
export const INSTANT_CHECK = 'echo >> "$INSTANT_FOLDER/checks.log"';

/** Has each task of `reportsOfRun` also write a function and a test, which proves a commitment of its own. */
export function proveEachTask({ env, setReport }, count) {
  const script = join(env.INSTANT_FOLDER, "proof");
  writeFileSync(script, `#!/bin/sh\n${INSTANT_CHECK}\nexec node "$1.test.js"\n`, { mode: 0o755 });
  const { plan, build, review } = reportsOfRun(count);
  const ids = plan.tasks.map(({ id }) => id);
  setReport("plan", {
    ...plan,
    commitments: ids.map((id) => ({ id, statement: `${id} doubles`, quote: "Write the files", kind: "behaviour" })),
    tasks: plan.tasks.map((task) => ({ ...task, files: [`${task.id}.*`] })),
  });
  for (const id of ids)
    setReport(`build.${id}`, {
      ...build,
      proofs: [{ commitmentId: id, command: `${script} ${id}`, files: [`${id}.test.js`] }],
    });
  setReport("review", {
    ...review,
    verdicts: ids.map((id) => ({ commitmentId: id, verdict: "satisfied", evidence: [] })),
  });
}

const YESTERDAY = new Date(Date.now() - 24 * 3_600_000);
const GITHUB_URL = "https://github.com/benchmark/app";

/** Fills the machine's repo with so many files, and gives it a GitHub remote that is really the bare repo returned. */
export function seedRepo({ folder, repo, exec }, files) {
  for (let n = 0; n < files; n++) {
    const part = join(repo, "src", `d${Math.floor(n / 50)}`);
    mkdirSync(part, { recursive: true });
    writeFileSync(join(part, `f${n}.js`), `export const v = ${n};\n`);
    // As in a real checkout. git reads a file again at every look if it is as new as the index.
    utimesSync(join(part, `f${n}.js`), YESTERDAY, YESTERDAY);
  }
  writeFileSync(join(repo, "package.json"), JSON.stringify({ name: "app", scripts: { test: INSTANT_CHECK } }));
  const remote = join(folder, "remote.git");
  exec("git", "config", "--global", "gc.auto", "0");
  exec("git", "config", "--global", `url.${remote}.insteadOf`, GITHUB_URL);
  exec("git", "add", "--all");
  exec("git", "commit", "--quiet", "--message=Seed");
  exec("git", "gc", "--quiet");
  exec("git", "clone", "--quiet", "--bare", repo, remote);
  exec("git", "remote", "add", "origin", GITHUB_URL);
  exec("git", "fetch", "--quiet", "origin");
  return remote;
}
