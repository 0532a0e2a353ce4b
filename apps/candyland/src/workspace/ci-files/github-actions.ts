import { z } from "zod";
import type { Root } from "../clone/root.ts";
import { readCiFile, type Step } from "./steps.ts";

const Text = z.coerce.string();
const Inputs = z.record(z.string(), Text);
const RunOptions = z.object({ shell: Text.optional(), "working-directory": Text.optional() });
const Defaults = z.object({ run: RunOptions.optional() });
const Conditions = z.object({ if: Text.optional(), "continue-on-error": Text.optional() });

const JobStep = z.object({
  ...Conditions.shape,
  ...RunOptions.shape,
  run: Text.optional(),
  uses: Text.default(""),
  with: Inputs.catch({}),
});
const Job = z.object({
  ...Conditions.shape,
  defaults: Defaults.optional(),
  uses: Text.optional(),
  steps: z.array(JobStep).default([]),
});
const Workflow = z.object({
  on: z.union([z.string(), z.array(z.string()), z.record(z.string(), z.unknown())]),
  defaults: Defaults.optional(),
  jobs: z.record(z.string(), Job),
});
type Workflow = z.infer<typeof Workflow>;

const WORKFLOW_FILE = /^\.github\/workflows\/[^/]+\.ya?ml$/;
const OTHER_OCCASION = /^false$|failure\(\)|refs\/tags\/|== *'(schedule|workflow_dispatch|release)'/;
const TagFilter = z.object({ tags: z.union([z.string(), z.array(z.string())]), branches: z.undefined().optional() });

const ruff = ({ args = "check", src = "." }) => `ruff ${args} ${src}`;

/** The command that each well-known action runs, given its inputs. */
const LINT_ACTIONS = new Map<string, (inputs: z.infer<typeof Inputs>) => string>([
  ["golangci/golangci-lint-action", ({ args = "" }) => `golangci-lint run ${args}`],
  ["dominikh/staticcheck-action", () => "staticcheck ./..."],
  ["astral-sh/ruff-action", ruff],
  ["chartboost/ruff-action", ruff],
  ["psf/black", ({ options = "--check --diff", src = "." }) => `black ${options} ${src}`],
  ["actions-rs/cargo", ({ command = "", args = "" }) => `cargo ${command} ${args}`],
  ["actions-rs/clippy-check", ({ args = "" }) => `cargo clippy ${args}`],
  ["actions-rust-lang/rustfmt", () => "cargo fmt --all --check"],
]);

function runsOnChanges({ on }: Workflow): boolean {
  const events = typeof on === "string" || Array.isArray(on) ? [on].flat().map((name) => [name]) : Object.entries(on);
  return events.some(([name, filter]) =>
    name === "push" ? !TagFilter.safeParse(filter).success : name === "pull_request" || name === "merge_group",
  );
}

const mustPass = (part: z.infer<typeof Conditions>) =>
  (part["continue-on-error"] ?? "false") === "false" && !OTHER_OCCASION.test(part.if ?? "");

/** After such a step, the job's folders are not the repo's own. */
const checksOutElsewhere = (step: z.infer<typeof JobStep>) =>
  step.uses.startsWith("actions/checkout@") && ("repository" in step.with || "path" in step.with);

function stepsOf(job: z.infer<typeof Job>, workflow: Workflow): Step[] {
  if (job.steps.some(checksOutElsewhere)) return [];
  return job.steps.filter(mustPass).flatMap((step) => {
    const action = LINT_ACTIONS.get(step.uses.replace(/@.*/, "").toLowerCase());
    // An action ignores the defaults for `run`, and reads line breaks in its inputs as spaces.
    if (action)
      return { folder: step.with["working-directory"] ?? ".", script: action(step.with).replace(/\s+/g, " ") };
    const options = { ...workflow.defaults?.run, ...job.defaults?.run, ...step };
    if (!step.run || !/^(ba)?sh\b/.test(options.shell ?? "bash")) return [];
    return { folder: options["working-directory"] ?? ".", script: step.run };
  });
}

/** The steps of the workflows that pushes and pull requests start, and of the repo's own workflows that those call. */
export async function githubSteps(root: Root): Promise<Step[]> {
  const workflows = new Map<string, Workflow>();
  for (const path of (await root.paths()).filter((each) => WORKFLOW_FILE.test(each))) {
    const workflow = await readCiFile(root, path, Workflow);
    if (workflow) workflows.set(`./${path}`, workflow);
  }

  const steps: Step[] = [];
  const started = new Set([...workflows.values()].filter(runsOnChanges));
  for (const workflow of started) {
    for (const job of Object.values(workflow.jobs).filter(mustPass)) {
      const called = workflows.get(job.uses ?? "");
      if (called) started.add(called);
      steps.push(...stepsOf(job, workflow));
    }
  }
  return steps;
}
