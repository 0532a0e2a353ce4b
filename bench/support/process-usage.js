import { readdirSync, readFileSync } from "node:fs";

const sum = (values) => values.reduce((total, value) => total + value, 0);

/** What Linux has counted for a process so far, over all its threads. */
export function usageOfProcess(pid) {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  const megabytes = (field) => Number(status.match(new RegExp(`${field}:\\s*(\\d+) kB`))[1]) / 1024;
  // Nanoseconds on a processor, nanoseconds in its queue, and times that the thread was put on one.
  const threads = readdirSync(`/proc/${pid}/task`).map((thread) =>
    readFileSync(`/proc/${pid}/task/${thread}/schedstat`, "utf8").split(" ").map(Number),
  );
  return {
    megabytes: megabytes("VmRSS"),
    peakMegabytes: megabytes("VmHWM"),
    processorMs: sum(threads.map(([running]) => running)) / 1e6,
    wakeUps: sum(threads.map(([, , turns]) => turns)),
  };
}
