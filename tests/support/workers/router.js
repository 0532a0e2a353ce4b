import { forward } from "./forward.js";

// Runs in a network namespace, until its stdin is closed. Its argument is a JSON list of pairs for `forward`.
for (const [from, to] of JSON.parse(process.argv[2])) await forward(from, to);
console.log("ready");
process.stdin.resume().on("end", () => process.exit());
