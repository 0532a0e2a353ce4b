/** A planned task that claims and, with `buildsItsFile`, writes `<id>.txt`. */
export const task = (id, more = {}) => ({
  id,
  title: `Write ${id}`,
  instruction: `Write ${id}.txt`,
  files: [`${id}.txt`],
  deps: [],
  ...more,
});

export const plans = (...tasks) => ({ job: "plan", report: { summary: "The plan.", tasks } });

/** A tech lead that builds its one task with `steps`. */
export const plansAndBuilds = (steps, more = {}) => ({
  job: "plan",
  steps,
  report: { summary: "The plan.", tasks: [task("main", { files: ["**"] })], built: { summary: "Built it." } },
  ...more,
});

export const buildsItsFile = { job: "build", steps: [{ write: { "{{task.id}}.txt": "{{task.id}}\n" } }] };

export const breaks = (id) => ({
  job: "build",
  when: { task: id },
  steps: [{ write: { [`${id}.txt`]: "x", broken: "" } }],
});

export const decides = (action, text = "Because.") => ({ job: "decide", report: { action, text } });

export const finds = (issue, more = {}) => ({
  job: "review",
  report: { summary: "Not yet.", findings: [{ severity: "blocker", file: "main.txt", issue }] },
  ...more,
});

export const statesOf = ({ tasks }) => Object.fromEntries(tasks.map(({ id, state }) => [id, state]));

export const jobsOf = (world) => world.agents().map(({ job }) => job);

/** The names of the files on a run's delivered branch, less those that every repo starts with. */
export async function delivered(repo, { branches }) {
  const { name } = branches.find((branch) => repo.path.endsWith(branch.repo));
  const files = await repo.git("ls-tree", "-r", "--name-only", name);
  return files.split("\n").filter((file) => file && file !== "README.md" && file !== ".candyland.json");
}
