/** A finding whose run, with `builds`, writes `<key>.txt`. */
export const finding = (key, more = {}) => ({
  key,
  title: `Fix ${key}`,
  evidence: `${key} is broken`,
  classification: "bug",
  files: [`${key}.txt`],
  ...more,
});

export const discovers = (tick, ...findings) => ({
  job: "discover",
  when: { tick },
  report: { summary: "Looked.", findings },
});

/** One run for each accepted finding. */
export const steers = (more = {}, when = {}) => ({
  job: "steer",
  when,
  report: {
    decisions: { $each: "toTriage", key: "{{item}}", decision: "accept", reason: "Safe and in scope." },
    runs: { $each: "findings", keys: ["{{item.key}}"] },
    parallel: true,
    next: "finish",
    reason: "That is all.",
    ...more,
  },
});

export const builds = (key, ...steps) => ({
  job: "build",
  when: { instruction: `Fix ${key}` },
  steps: [...steps, { write: { [`${key}.txt`]: `${key}\n` } }],
});

export async function launchQuest(world, input = {}) {
  if (!world.sidecar.isRunning) await world.sidecar.start();
  const folders = world.checkouts.map(({ path }) => path);
  const { id } = await world.sidecar.post("/api/quests", {
    objective: "Fix what is broken",
    autonomyLevel: "L3",
    folders,
    ...input,
  });
  return world.sidecar.control(id, "begin");
}

export const quest = async (world, input = {}) =>
  world.sidecar.waitUntilEndedOrHeld((await launchQuest(world, input)).id);

export async function ledgerOf(world, { id }) {
  const { items } = await world.sidecar.get(`/api/quests/${id}/findings`);
  return Object.fromEntries(items.map((row) => [row.key, row]));
}
