// Preloaded into the sidecar, this notes when each of its processes runs, and how long the sidecar is busy meanwhile.
import { subscribe } from "node:diagnostics_channel";
import { writeFileSync } from "node:fs";

const processes = [];

subscribe("child_process", ({ process: child }) => {
  child.once("spawn", () => {
    const startedAt = Date.now();
    const before = performance.eventLoopUtilization();
    const cpuBefore = process.cpuUsage();
    child.once("exit", () => {
      const busyMs = performance.eventLoopUtilization(before).active;
      const { user, system } = process.cpuUsage(cpuBefore);
      processes.push({ args: child.spawnargs, startedAt, endedAt: Date.now(), busyMs, cpuMs: (user + system) / 1000 });
    });
  });
});

process.on("exit", () => {
  if (processes.length > 0) writeFileSync(`${process.env.HOME}/processes.json`, JSON.stringify(processes));
});
