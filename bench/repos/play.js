import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { dist, startScriptedMachine } from "../support/scripted-machine.js";

const GITHUB_URL = "https://github.com/benchmark/app";
const REQUEST = "Add a comment that says the file was reviewed";
const COMMENT = "This file was reviewed.";
const RUN_LIMIT_MS = 20 * 60_000;

const commentIn = (file) => `${/\.(py|rb)$/.test(file) ? "#" : "//"} ${COMMENT}`;

/**
 * Agents who claim a change of wording and approve it whatever else it holds, so that only the checks can stop a fault.
 * Asked for commands, they propose none, which leaves the result to discovery.
 */
function rulesFor(file, edit) {
  const commitmentId = "request";
  const plan = {
    summary: "One task is enough.",
    tasks: [{ id: "main", title: "Add the comment", instruction: REQUEST, files: ["**"], deps: [] }],
    commitments: [{ id: commitmentId, statement: REQUEST, quote: REQUEST, kind: "text" }],
  };
  const verdict = { commitmentId, verdict: "satisfied", evidence: [{ kind: "diff", file, quote: commentIn(file) }] };
  return [
    { job: "plan", report: plan },
    { job: "build", steps: [{ bash: edit }], report: { summary: "Added." } },
    { job: ["repair", "fix"], report: { summary: "It is right as it is." } },
    { job: "review", report: { summary: "The change does what was asked.", findings: [], verdicts: [verdict] } },
  ];
}

/** Puts the commit in the machine's repo, and gives that a GitHub remote which is really a bare repo beside it. */
function checkOut({ folder, repo, exec }, source, commit) {
  const remote = join(folder, "remote.git");
  exec("git", "clone", "--quiet", "--bare", source, remote);
  exec("git", "-C", remote, "update-ref", "refs/heads/main", commit);
  exec("git", "-C", remote, "symbolic-ref", "HEAD", "refs/heads/main");
  exec("git", "config", "--global", `url.${remote}.insteadOf`, GITHUB_URL);
  exec("git", "-C", repo, "remote", "add", "origin", GITHUB_URL);
  exec("git", "fetch", "--quiet", "--update-shallow", "origin");
  exec("git", "reset", "--quiet", "--hard", commit);
}

/** A sidecar of its own for one repo, with a fake `gh`. `variables` add to the environment of every launch. */
export function startPlayer(source, commit, variables) {
  const machine = startScriptedMachine([], {
    CANDYLAND_GH: join(import.meta.dirname, "..", "support", "instant-gh.sh"),
    // Further attempts would only repeat the first, and each runs the checks again.
    CANDYLAND_AGENT_ATTEMPTS: "1",
    CANDYLAND_REPLAN_ATTEMPTS: "0",
    ...variables,
  });
  try {
    checkOut(machine, source, commit);
  } catch (error) {
    machine.stop();
    throw error;
  }

  /** The launch's JSON as `record`, or else why it was refused or did not end, as `failure`. */
  function launch(flags, overrides) {
    const args = [join(dist, "detritus.js"), "run", REQUEST, "--json", ...flags];
    const options = { cwd: machine.repo, env: { ...machine.env, ...overrides }, timeout: RUN_LIMIT_MS };
    return new Promise((resolve) => {
      execFile(process.execPath, args, options, (error, stdout, stderr) => {
        if (error?.killed) return resolve({ failure: "The run did not end in time.", isUnfinished: true });
        const printed = JSON.parse(stdout || "{}");
        resolve(printed.repos ? { record: printed } : { failure: printed.error?.message ?? stderr.trim() });
      });
    });
  }

  /** Runs a change that adds a comment to each file, and replaces `from` with `to` where those are given. */
  async function play(edits, overrides = {}) {
    const folder = mkdtempSync(join(machine.logs, "edit-"));
    for (const { file, from = "", to = "" } of edits) {
      const text = readFileSync(join(machine.repo, file), "utf8");
      if (!text.includes(from)) throw new Error(`${file} does not contain ${from}`);
      mkdirSync(dirname(join(folder, file)), { recursive: true });
      writeFileSync(join(folder, file), `${text.replace(from, () => to).trimEnd()}\n\n${commentIn(file)}\n`);
    }
    const rules = rulesFor(edits[0].file, `cp -R '${folder}/.' .`);
    writeFileSync(machine.env.REPLAY_SCENARIO, JSON.stringify({ rules }));

    const launched = await launch([], overrides);
    const { items = [] } = launched.record ? await machine.get(`/api/runs/${launched.record.id}/checks`) : {};
    return { ...launched, results: items };
  }

  return { preview: () => launch(["--dry-run"]), play, stop: machine.stop };
}
