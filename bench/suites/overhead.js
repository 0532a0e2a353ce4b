import { execFile } from "node:child_process";
import { once } from "node:events";
import { readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { amount, atMost, note } from "../support/figures.js";
import {
  INSTANT_CHECK,
  proveEachTask,
  reportsOfRun,
  seedRepo,
  startInstantMachine,
} from "../support/instant-machine.js";
import { usageOfProcess } from "../support/process-usage.js";
import { median, sample, timed } from "../support/samples.js";
import { dist } from "../support/scripted-machine.js";

const FLOOR = join(import.meta.dirname, "..", "support", "floor.sh");

/** The runs of its command that the proof of a new function takes. */
const RUNS_OF_PROOF = 6;

const cases = [
  { files: 2000, tasks: 4, check: "npm test", isProved: true, target: 1.3, samples: 5 },
  { files: 2000, tasks: 40, check: "npm test", isProved: true, target: 1.3, samples: 1 },
  // Tasks that write only text need no proof.
  { files: 2000, tasks: 4, check: "npm test", target: 1.3, samples: 7 },
  { files: 20_000, tasks: 4, check: "npm test", target: 1.5, samples: 3 },
  { files: 2000, tasks: 40, check: "npm test", target: 1.3, samples: 3 },
  // Nothing is left to hide behind: the check costs as little as the agents.
  { files: 2000, tasks: 4, check: INSTANT_CHECK, target: 1.75, samples: 7 },
];

export async function* measure() {
  // The floor's agents make the same requests as Candyland's, to a server that does nothing.
  const server = createServer((_, response) => response.end()).listen(0, "127.0.0.1");
  await once(server, "listening");
  try {
    for (const work of cases) yield* compare(work, `http://127.0.0.1:${server.address().port}/comms/`);
  } finally {
    server.close();
  }
}

async function* compare({ files, tasks, check, isProved = false, target, samples }, url) {
  const machine = startInstantMachine(reportsOfRun(tasks));
  try {
    if (isProved) proveEachTask(machine, tasks);
    const proofs = isProved ? tasks : 0;
    const commands = tasks + 2 + proofs * RUNS_OF_PROOF;
    const remote = seedRepo(machine, files);
    const floorRepo = join(machine.folder, "floor");
    machine.exec("git", "clone", "--quiet", remote, floorRepo);
    writeFileSync(join(machine.env.INSTANT_FOLDER, "mcp.json"), JSON.stringify({ url, Authorization: "none" }));
    const exec = (cwd, program, ...args) => promisify(execFile)(program, args, { cwd, env: machine.env });

    let checksBefore = 0;
    /** Both sides check the base, each task and the merged result, run the proofs, and do nothing else. */
    function requireDelivered(branch) {
      const checks = machine.checksSoFar() - checksBefore;
      if (checks !== commands)
        throw new Error(`${branch} had ${checks} runs of checks and proofs, and not ${commands}`);
      checksBefore += checks;
      const written = machine.exec("git", "-C", remote, "ls-tree", "--name-only", branch).match(/\.txt$/gm) ?? [];
      if (written.length !== tasks) throw new Error(`${branch} holds the work of ${written.length} of ${tasks} tasks`);
    }

    async function timeFloor(n) {
      const ms = await timed(() => exec(floorRepo, FLOOR, tasks, check, `floor-${n}`));
      requireDelivered(`floor-${n}`);
      return ms;
    }

    async function timeRun() {
      const command = [join(dist, "detritus.js"), "run", "Write the files", "--verify", check, "--json"];
      let record;
      const ms = await timed(async () => {
        record = JSON.parse((await exec(machine.repo, process.execPath, ...command)).stdout);
        // The run's clean-up is part of its cost, as the floor's is.
        while (readdirSync(join(machine.home, "work")).length > 0) await sleep(2);
      });
      if (record.prs.length !== 1) throw new Error(`The run opened no pull request: ${JSON.stringify(record.reason)}`);
      requireDelivered(record.branches[0].name);
      const proved = record.verdicts.filter(({ strength }) => strength === "proved").length;
      if (proved !== proofs) throw new Error(`The run proved ${proved} commitments, and the floor ${proofs}`);
      return ms;
    }

    const first = await timeRun();
    const processorMs = () => usageOfProcess(machine.endpoint().pid).processorMs;
    const pairs = await sample(samples, async (n) => {
      const floor = await timeFloor(n);
      const before = processorMs();
      return { floor, run: await timeRun(), sidecar: processorMs() - before };
    });
    const [floor, run, sidecar] = ["floor", "run", "sidecar"].map((key) => median(pairs.map((pair) => pair[key])));
    const checkName = check === INSTANT_CHECK ? "an instant check" : check;
    const what = `${amount(files, "files")}, ${tasks} tasks, ${isProved ? "each proved, " : ""}${checkName}`;
    yield atMost(what, run / floor, target, "times the floor");
    yield note("  the floor; the run", `${amount(floor / 1000, "s")}; ${amount(run / 1000, "s")}`);
    yield note("  the sidecar's own processor time", amount(sidecar / 1000, "s"));
    yield note("  checks and proofs on each side", `${tasks + 2} and ${proofs}`);
    yield note("  a repo's first run, with nothing to reuse", amount(first / floor, "times the floor"));
  } finally {
    machine.stop();
  }
}
