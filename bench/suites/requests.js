import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { commitMsgHook, launches, rules } from "../support/every-job.js";
import { amount, atMost, note } from "../support/figures.js";
import { claude, modelChoice } from "../support/real-claude.js";
import { sample } from "../support/samples.js";
import { startScriptedMachine } from "../support/scripted-machine.js";
import { importTypeScript } from "../support/typescript.js";

const TARGET_KB = 30;
const MACHINES = 2;
const { BENCH_REQUESTS_TO } = process.env;

const replay = await importTypeScript("packages/replay/src/index.ts");
const { jobs } = await importTypeScript("apps/candyland/src/agents/jobs.ts");

const kilobytes = (value) => Buffer.byteLength(JSON.stringify(value)) / 1000;
const prefixOf = ({ tools, system }) => ({ tools, system });

/** The request of a `claude -p` that is given a prompt and nothing else. */
async function bareRequest(folder) {
  const model = await replay.startScriptedChat(() => "Done.");
  try {
    const env = { ...replay.cleanEnvironment(folder), ...model.env, ...modelChoice };
    const running = promisify(execFile)(claude, ["-p"], { cwd: env.HOME, env });
    running.child.stdin.end(launches.runs.prompt);
    await running;
    return model.requests[0].body;
  } finally {
    await model.close();
  }
}

/** An agent looks for the commands of a repo that names no way to run its tests. An attended run has a separate planner. */
async function runWithUnknownChecks(machine) {
  mkdirSync(join(machine.repo, "tests"));
  writeFileSync(join(machine.repo, "tests", "run.sh"), "true\n");
  machine.exec("git", "add", ".");
  machine.exec("git", "commit", "--message=Add a test");
  await machine.runToEnd("runs", { prompt: "Add a word", attended: true });
}

/** Each agent of a new machine, with its first request and the next, which carries its doctrine. */
async function recordEveryJob(folder) {
  const scenarioState = replay.ScenarioState.create(folder, { rules });
  const model = await replay.startScriptedModel(scenarioState);
  const machine = startScriptedMachine([], { ...model.env, ...modelChoice, CANDYLAND_CLAUDE: claude });
  try {
    writeFileSync(join(machine.repo, ".git", "hooks", "commit-msg"), commitMsgHook, { mode: 0o755 });
    await Promise.all(Object.entries(launches).map(([collection, input]) => machine.runToEnd(collection, input)));
    await runWithUnknownChecks(machine);
  } finally {
    machine.stop();
    await model.close();
  }
  const agents = replay.readAgentLog(scenarioState).filter(({ resumed }) => !resumed);
  return agents.map(({ sessionId, brief, tools }) => {
    const fetched = tools.filter(({ name, isError }) => name === "kb_get" && !isError);
    if (fetched.length !== 1) throw new Error(`The ${brief.role} did not get its doctrine.`);
    const [first, second] = model.requests.filter((request) => request.sessionId === sessionId);
    const system = first.body.system.at(-1).text;
    const row = Object.keys(jobs).find((row) => jobs[row].role === brief.role && system.includes(jobs[row].directive));
    return { row, first: first.body, withDoctrine: second.body };
  });
}

/** For reading what the model is told, word for word. */
function keep(folder, name, request) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${name.replace(":", "-")}.json`), JSON.stringify(request, null, 2));
}

export async function* measure() {
  const folder = mkdtempSync(join(tmpdir(), "bench-requests-"));
  try {
    const bare = await bareRequest(folder);
    yield note(`A bare \`claude -p\`, with ${bare.model}`, amount(kilobytes(bare), "KB"));

    const recorded = (await sample(MACHINES, (n) => recordEveryJob(join(folder, `scenario-${n}`)))).flat();
    const unstable = [];
    for (const [row, { role }] of Object.entries(jobs)) {
      const agents = recorded.filter((agent) => agent.row === row);
      if (agents.length < MACHINES) throw new Error(`The job ${row} did not start on each machine.`);
      const [{ first, withDoctrine }] = agents.toSorted(
        (a, b) => kilobytes(b.withDoctrine) - kilobytes(a.withDoctrine),
      );
      const parts = `prefix ${amount(kilobytes(prefixOf(first)), "KB")}, first request ${amount(kilobytes(first), "KB")}`;
      yield atMost(
        `${row.replace(`:${role}`, "")}, by the ${role} (${parts}), with its doctrine`,
        kilobytes(withDoctrine),
        TARGET_KB,
        "KB",
      );
      if (new Set(agents.map(({ first }) => JSON.stringify(prefixOf(first)))).size > 1) unstable.push(row);
      if (BENCH_REQUESTS_TO) keep(BENCH_REQUESTS_TO, row, withDoctrine);
    }
    yield note("Agents compared", `${recorded.length}, in ${MACHINES} homes`);
    yield atMost("Jobs whose agents differ by a byte in tools or system prompt", unstable.length, 0, "jobs");
    if (unstable.length > 0) yield note("They are", unstable.join(", "));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
