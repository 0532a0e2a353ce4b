import { appendFileSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { isCovered } from "../repos/coverage.js";
import { startPlayer } from "../repos/play.js";
import { commandFigures, coverageFigure, faultFigures, runFigures } from "../repos/results.js";
import { linkProgramsWithoutToolchains } from "../repos/toolchains.js";
import { note } from "../support/figures.js";

/** The folder that holds a clone of each repo, named OWNER+NAME. */
const FOLDER = process.env.BENCH_REPOS;
/** A pattern that selects repos by name. */
const NAMES = new RegExp(process.env.BENCH_REPOS_NAMES ?? "");
/** Variables that the toolchains need, as a JSON object. Of the caller's own environment, runs get only PATH. */
const VARIABLES = JSON.parse(process.env.BENCH_REPOS_ENV ?? "{}");
/** If set, only the commands are compared with CI's, and none of them is run. */
const IS_DRY = Boolean(process.env.BENCH_REPOS_DRY_RUN);

const CORPORA = { Development: "development.json", "Held out": "held-out.json" };

const factsIn = (file) => JSON.parse(readFileSync(join(import.meta.dirname, "..", "repos", file), "utf8"));

export async function* measure() {
  if (!FOLDER) {
    yield note("Not run", "set BENCH_REPOS to a folder with clones of the repos that bench/repos/*.json name");
    return;
  }
  const log = join(mkdtempSync(join(tmpdir(), "bench-repos-")), "runs.jsonl");
  yield note("Each repo's records are added to", log);

  const barePath = mkdtempSync(join(tmpdir(), "bench-programs-"));
  linkProgramsWithoutToolchains(barePath);
  for (const [title, file] of Object.entries(CORPORA)) {
    const played = [];
    for (const facts of factsIn(file).filter(({ name }) => NAMES.test(name))) {
      try {
        const repo = await playRepo(facts, barePath);
        played.push(repo);
        appendFileSync(log, `${JSON.stringify(repo)}\n`);
        yield* commandFigures(repo);
        if (!IS_DRY) yield* runFigures(repo);
      } catch (error) {
        yield note(`Not measured, ${facts.name}`, error.message.split("\n")[0]);
      }
    }
    if (played.length === 0) continue;
    yield coverageFigure(title, played);
    if (!IS_DRY) yield* faultFigures(title, played);
  }
  rmSync(barePath, { recursive: true });
}

async function playRepo({ name, commit, suites }, barePath) {
  const source = resolve(FOLDER, name.replace("/", "+"));
  if (!existsSync(source)) throw new Error(`there is no clone at ${source}`);

  const player = startPlayer(source, commit, VARIABLES);
  try {
    const preview = await player.preview();
    const checks = preview.record?.repos[0].checks ?? [];
    const uncovered = suites.filter((suite) => !isCovered(suite, checks));

    if (IS_DRY) return { name, preview, uncovered };

    const faults = suites.map(({ fault }) => fault);
    const harmless = await player.play(faults.map(({ file }) => ({ file })));
    const faulty = [];
    for (const fault of faults) faulty.push(await player.play([fault]));
    const withoutToolchain = await player.play(faults, { PATH: barePath });
    return { name, preview, uncovered, harmless, faulty, withoutToolchain };
  } finally {
    player.stop();
  }
}
