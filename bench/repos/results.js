import { atLeast, atMost, note } from "../support/figures.js";

/** The target of 18 repos in 20. */
const COVERED_SHARE = 0.9;

/** Whether the user was told that the work is ready to merge. */
const isDelivered = ({ record }) => record?.status === "done" && record.prs.some(({ draft }) => !draft);

const wentRed = ({ results }) => results.some(({ status, onBase }) => status === "red" && !onBase);

function endingOf({ record, failure, results }) {
  if (!record) return `no run (${failure.split("\n")[0]})`;
  const failed = new Set(results.filter(({ status }) => status.startsWith("red")).map(({ command }) => command));
  const cause = failed.size > 0 ? `red: ${[...failed].join("; ")}` : record.reason?.message.split("\n")[0];
  return cause ? `${record.status} (${cause})` : record.status;
}

export function* commandFigures({ name, preview, uncovered }) {
  const [found] = preview.record?.repos ?? [];
  yield note(name, found ? [...found.setup, ...found.checks].join("; ") : `refused (${preview.failure})`);
  for (const { ci, fault } of uncovered) yield note("  Not covered", `${ci}, which tests ${fault.file}`);
}

export function* runFigures({ harmless, faulty, withoutToolchain }) {
  yield note("  A comment alone", endingOf(harmless));
  for (const run of faulty) yield note("  With a fault", endingOf(run));
  yield note("  With a fault and no toolchain", endingOf(withoutToolchain));
}

export function coverageFigure(title, repos) {
  const covered = repos.filter(({ uncovered }) => uncovered.length === 0);
  const required = Math.ceil(repos.length * COVERED_SHARE);
  return atLeast(`${title}: the checks cover CI's tests, of ${repos.length}`, covered.length, required, "repos");
}

export function* faultFigures(title, repos) {
  const passing = repos.filter(({ harmless }) => isDelivered(harmless) && harmless.results.length > 0);
  const others = repos.filter((repo) => !passing.includes(repo)).map(({ name }) => name);
  yield note(`${title}: a comment is delivered, with every check green`, `${passing.length} repos`);
  if (others.length > 0) yield note("  Not so, for the causes above", others.join(", "));

  const faults = passing.flatMap(({ faulty }) => faulty);
  yield atLeast(
    `${title}: faults in those repos that a check caught`,
    faults.filter(wentRed).length,
    faults.length,
    "faults",
  );

  const runs = repos.flatMap(({ faulty, withoutToolchain }) => [...faulty, withoutToolchain]);
  const ended = runs.filter(({ isUnfinished }) => !isUnfinished);
  yield atMost(
    `${title}: false greens, of ${ended.length} launches with a fault`,
    ended.filter(isDelivered).length,
    0,
    "runs",
  );
}
