/** The commitment that `<id>.txt` holds its id. */
export const commitment = (id, repo?) => ({ id, statement: `${id}.txt says ${id}`, repo });

export const briefs = (commitments, more = {}) => ({
  job: "brief",
  report: {
    goal: "The files exist.",
    assumptions: ["Plain text will do."],
    questions: [],
    draftTasks: [],
    dependencies: [],
    sizing: "small",
    reviewRouting: ["Files"],
    commitments,
  },
  ...more,
});

export const child = (key, more = {}) => ({
  key,
  kind: "run",
  title: `Part ${key}`,
  instruction: `Write ${key}.txt`,
  commitments: [key],
  deps: [],
  reason: "Finite.",
  ...more,
});

export const decomposes = (children, when = {}) => ({ job: "decompose", when, report: { children } });

export const builds = (key, ...steps) => ({
  job: "build",
  when: { instruction: `Write ${key}.txt` },
  steps: [...steps, { write: { [`${key}.txt`]: `${key}\n` } }],
});

export const cites = (id) => ({ kind: "diff", file: `${id}.txt`, quote: id });
export const satisfied = (id) => ({ commitmentId: id, verdict: "satisfied", evidence: [cites(id)] });
export const missed = (id) => ({
  commitmentId: id,
  verdict: "missed",
  evidence: [{ kind: "note", text: `No trace of ${id}.` }],
});
export const judges = (verdicts, when = {}, more = {}) => ({
  job: "intent-review",
  when,
  report: { verdicts, ...more },
});

export async function launchCampaign(world, input = {}) {
  if (!world.sidecar.isRunning) await world.sidecar.start();
  const folders = world.checkouts.map(({ path }) => path);
  const { id } = await world.sidecar.post("/api/campaigns", {
    input: "I want some files",
    autonomyLevel: "L3",
    folders,
    ...input,
  });
  return world.sidecar.control(id, "begin");
}

export const campaign = async (world, input = {}) =>
  world.sidecar.waitUntilEndedOrHeld((await launchCampaign(world, input)).id);

export async function refusalsIn(world, { id }) {
  const events = await world.sidecar.events(id);
  return events.filter(({ kind }) => kind === "agent.report-refused").map(({ data }) => data.why);
}
