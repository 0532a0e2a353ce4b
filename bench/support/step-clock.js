// Preloaded into the sidecar, this notes when each step starts. The notes are written at its exit, so as to cost nothing before.
import { subscribe } from "node:diagnostics_channel";
import { writeFileSync } from "node:fs";

const starts = [];

subscribe("candyland:step", ({ key, moment }) => {
  if (moment === "started") starts.push({ key, at: Date.now() });
});

process.on("exit", () => {
  if (starts.length > 0) writeFileSync(`${process.env.HOME}/step-starts.json`, JSON.stringify(starts));
});
