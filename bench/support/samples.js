export const percentile = (values, rank) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor((values.length * rank) / 100))];

export const median = (values) => percentile(values, 50);

/** The milliseconds that an action takes. */
export async function timed(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

/** The results of so many takes, one after the other. */
export async function sample(count, take) {
  const results = [];
  while (results.length < count) results.push(await take(results.length));
  return results;
}
