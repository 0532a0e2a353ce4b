import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { cases, rules } from "../spend/cases.js";
import { files } from "../spend/project.js";
import { spendOf } from "../spend/tokens.js";
import { amount, atMost, note } from "../support/figures.js";
import { claude, modelChoice } from "../support/real-claude.js";
import { startScriptedMachine } from "../support/scripted-machine.js";
import { importTypeScript } from "../support/typescript.js";

const replay = await importTypeScript("packages/replay/src/index.ts");

async function createRepo(folder, env) {
  replay.writeFiles(folder, files);
  await replay.git(folder, env, "init", "--initial-branch=main");
  await replay.commitFiles(folder, env, {}, "Add the library");
  return folder;
}

/** The requests of `claude -p` for one fix, which it commits. */
async function plainRequests(folder, { request, reading, editing, proof }) {
  const steps = [...reading, ...editing, { bash: `git add . && git commit --message='${request}'` }];
  const model = await replay.startScriptedChat(({ results }) => {
    const failure = results.find(({ isError }) => isError);
    if (failure) throw new Error(failure.text);
    const step = steps[results.length];
    return step ? { name: step.call ?? "Bash", input: step.with ?? { command: step.bash } } : "Done.";
  });
  try {
    const env = { ...replay.cleanEnvironment(folder), ...model.env, ...modelChoice };
    replay.writeFiles(env.HOME, { ".gitconfig": "[user]\nname = Benchmark\nemail = benchmark@example.com\n" });
    const cwd = await createRepo(join(folder, "app"), env);
    const running = promisify(execFile)(claude, ["-p", "--allowedTools", "Bash,Read,Edit,Write"], { cwd, env });
    running.child.stdin.end(request);
    await running;
    await promisify(execFile)("sh", ["-c", proof.command], { cwd, env });
    return model.requests;
  } finally {
    await model.close();
  }
}

/** The requests of all the agents of one piece of work, and their jobs. */
async function ourRequests(folder, { collection, input, repos = ["app"], fixes }) {
  const scenarioState = replay.ScenarioState.create(folder, { rules });
  const model = await replay.startScriptedModel(scenarioState);
  const machine = startScriptedMachine([], { ...model.env, ...modelChoice, CANDYLAND_CLAUDE: claude });
  try {
    const folders = await Promise.all(repos.map((name) => createRepo(join(machine.folder, name), machine.env)));
    await machine.runToEnd(collection, { ...input, folders });
    for (const { repo = "app", proof } of fixes) {
      const touches = await replay.git(join(machine.folder, repo), machine.env, "log", "--all", "--", ...proof.files);
      if (!touches) throw new Error(`No branch of ${repo} has ${proof.files}.`);
    }
  } finally {
    machine.stop();
    await model.close();
  }
  const agents = replay.readAgentLog(scenarioState);
  const failure = agents.flatMap(({ tools }) => tools).find(({ isError }) => isError);
  if (failure) throw new Error(`A call of ${failure.name} failed: ${failure.text}`);
  return { requests: model.requests, jobs: agents.map(({ job }) => job) };
}

const describe = ({ agents, turns, tokens, cacheReads }) =>
  `${amount(agents, "agents")}, ${amount(turns, "turns")}, ${amount(tokens, "tokens")}, ${amount(cacheReads, "cache reads")}`;

/** Both sides start with an empty cache. Plain `claude` has a conversation for each fix. */
async function* compare(folder, name, title) {
  const { fixes } = cases[name];
  const conversations = [];
  for (const fix of fixes) conversations.push(...(await plainRequests(join(folder, name, fix.id), fix)));
  const { requests, jobs } = await ourRequests(join(folder, name, "scenario"), cases[name]);
  const [plain, ours] = [conversations, requests].map((sent) => spendOf(sent, new Set()));

  yield note(`${title}, by plain \`claude\``, describe(plain));
  yield note("  By Candyland", `${describe(ours)} (${jobs.join(", ")})`);
  yield note("  For each delivered change", amount(ours.tokens / fixes.length, "tokens"));
  const ratio = ours.tokens / plain.tokens;
  const withReads = (ours.tokens + ours.cacheReads) / (plain.tokens + plain.cacheReads);
  yield note("  Against plain `claude`", `${amount(ratio, "times")}; ${amount(withReads, "times")} with cache reads`);
  return { ratio, jobs, changes: fixes.length };
}

export async function* measure() {
  const folder = mkdtempSync(join(tmpdir(), "bench-spend-"));
  try {
    const fix = yield* compare(folder, "fix", "A small fix");
    yield atMost("A small fix's tokens, against plain `claude`", fix.ratio, 1.75, "times");
    const list = yield* compare(folder, "list", "A task list of three items");
    const ofItems = list.jobs.filter((job) => job !== "steer");
    yield atMost("An item's own agents", ofItems.length / list.changes, 2, "agents");
    yield note("  Besides, for the whole list", amount(list.jobs.length - ofItems.length, "agents"));
    const quest = yield* compare(folder, "quest", "A quest that finds and fixes one thing");
    yield atMost("That quest", quest.jobs.length, 5, "agents");
    const campaign = yield* compare(folder, "campaign", "A campaign with one fix in each of two repos");
    yield atMost("That campaign", campaign.jobs.length, 11, "agents");
  } finally {
    rmSync(folder, { recursive: true });
  }
}
