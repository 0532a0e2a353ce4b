import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const greets = { job: "build", steps: [{ write: { "hello.txt": "hi\n" } }] };

export const settings = (values) => ({ ".candyland.json": JSON.stringify(values) });

/** A repo that discovery knows nothing about, whose tests run with `sh tests/run.sh`. */
export const UNKNOWN_REPO = {
  ".candyland.json": null,
  "tests/run.sh": "test -e prepared && test ! -e broken\n",
  ".github/workflows/ci.yml": "jobs: { test: { steps: [{ run: sh tests/run.sh }] } }\n",
};

export const proposal = (checks, setup = ["touch prepared"]) => ({ summary: "From the CI file.", setup, checks });

export const proposes = (checks, setup?) => ({ job: "find-commands", report: proposal(checks, setup) });

/** A command that logs each of its runs on the base, which has no `.txt` file. */
export function counter(world) {
  const file = join(world.folder, "runs-on-base");
  return {
    command: `(ls *.txt > /dev/null 2>&1 || echo >> ${file})`,
    count: () => (existsSync(file) ? readFileSync(file, "utf8").length : 0),
  };
}
