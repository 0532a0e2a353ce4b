import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { run } from "@candyland/process";
import { ANSWER_FORMAT, sendAnswer } from "./answer.ts";
import { display } from "./display.ts";
import { nextRequest } from "./next-request.ts";
import { describePulls } from "./pull-requests.ts";
import { Queue, type Request } from "./queue.ts";
import { serveTrial } from "./server.ts";
import { startTrial } from "./start.ts";
import { isServing, loadTrial, stopFile, type Trial } from "./trial.ts";
import { UsageError } from "./usage-error.ts";

const HELP = `The real claude, codex or opencode sends its requests here, and you answer them in the model's place.

npm run relay -- start [NAME=]REPO[#COMMIT]... [--gitlab NAME]... [--folder FOLDER] [--env NAME[=VALUE]]...
                       [--runtime RUNTIME] [--reviewer-runtime RUNTIME]
  Builds a trial in a new folder: a home, a fake GitHub that holds each repository, and a checkout of each.
  A repository that --gitlab names is on a fake GitLab instead.
  Of this shell's environment it gets only PATH and the variables that --env names.
  A runtime is claude (the default), codex or opencode. With either of the last two, the trial's proxy is a closed
  port, so that they cannot call their vendors. To install dependencies, name a registry's host in --env NO_PROXY.

FOLDER/detritus ARGS...      Runs detritus in the trial. Launch work with --detach.
FOLDER/exec PROGRAM ARGS...  Runs any program there. Both run in the first checkout, unless you are inside FOLDER.
FOLDER/relay next            Waits for an unanswered request, and prints what is new in it.
FOLDER/relay answer N [FILE] Answers request N from FILE or stdin, then does as next does.
FOLDER/relay show N          Prints request N again.
FOLDER/relay pr [N]          Prints the pull requests, with their commits and diffs.
FOLDER/relay stop            Ends the sidecar, its agents and the relay. The folder stays.

  --wait SECONDS  next, answer: how long to wait for a request (90)
  --agent TEXT    next, answer: only requests whose heading holds TEXT, such as an agent's id or "task a"
  --short         leave out prompts, tools and documents that an earlier request held word for word
  --all           print the agent's whole conversation
  --page N        show: a later page of a long request
  --text          answer: the input is plain text, not JSON

${ANSWER_FORMAT}`;

const OPTIONS = {
  folder: { type: "string" },
  gitlab: { type: "string", multiple: true },
  env: { type: "string", multiple: true },
  runtime: { type: "string", default: "claude" },
  "reviewer-runtime": { type: "string" },
  wait: { type: "string", default: "90" },
  agent: { type: "string", default: "" },
  page: { type: "string", default: "1" },
  short: { type: "boolean", default: false },
  all: { type: "boolean", default: false },
  text: { type: "boolean", default: false },
  help: { type: "boolean", short: "h" },
} as const;

function parse(args: string[]) {
  try {
    return parseArgs({ args, options: OPTIONS, allowPositionals: true });
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}

function wholeNumber(what: string, given = "", least = 1): number {
  if (/^\d+$/.test(given) && Number(given) >= least) return Number(given);
  throw new UsageError(`${what} must be a whole number from ${least}, not "${given}".`);
}

async function readAnswer(file = "-"): Promise<string> {
  if (file === "-") return text(process.stdin);
  if (!existsSync(file)) throw new UsageError(`There is no file ${file}. Give the answer on stdin, or name a file.`);
  return readFileSync(file, "utf8");
}

async function stop(trial: Trial): Promise<string> {
  const { folder, env } = trial;
  const down = await run(join(folder, "detritus"), ["down", "--force"], { cwd: folder, env, timeoutMs: 60_000 });
  writeFileSync(stopFile(folder), "");
  while (await isServing(trial)) await sleep(50);
  if (down.code !== 0) throw new Error(`The relay has stopped, but the sidecar did not shut down: ${down.stderr}`);
  return `Stopped. Remove ${folder} when you no longer need it.`;
}

async function main(args: string[]): Promise<string> {
  const { values, positionals } = parse(args);
  const [command = "help", ...operands] = positionals;
  if (command === "help" || values.help) return HELP;
  if (command === "start") return startTrial(operands, values);
  if (command === "serve") return serveTrial(JSON.parse(process.env.RELAY_OPTIONS ?? "")).then(() => "Stopped.");

  const trial = loadTrial(values.folder);
  const queue = new Queue(trial.folder);
  const view = { page: wholeNumber("--page", values.page), all: values.all, short: values.short };
  const wanted = { seconds: wholeNumber("--wait", values.wait, 0), agent: values.agent };
  const show = (found: Request | string) =>
    typeof found === "string" ? found : display(queue, found, view, join(trial.folder, "relay"));
  const number = () => wholeNumber("The number", operands[0]);

  switch (command) {
    case "next":
      return show(await nextRequest(trial, queue, wanted));
    case "answer": {
      const answered = number();
      const input = await readAnswer(operands[1]);
      const { sessionId } = await sendAnswer(trial, queue, answered, values.text ? JSON.stringify(input) : input);
      console.log(`Request ${answered} is answered.`);
      return show(await nextRequest(trial, queue, { ...wanted, preferredSession: sessionId }));
    }
    case "show":
      return show(queue.require(number()));
    case "pr":
      return describePulls(trial, operands[0] ? number() : undefined);
    case "stop":
      return stop(trial);
    default:
      throw new UsageError(`There is no command "${command}". Try help.`);
  }
}

process.stdout.on("error", () => {});

try {
  process.stdout.write(`${await main(process.argv.slice(2))}\n`, () => process.exit(0));
} catch (error) {
  console.error(error instanceof UsageError ? `error: ${error.message}` : error);
  process.exit(error instanceof UsageError ? 2 : 1);
}
