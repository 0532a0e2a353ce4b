import { readdirSync } from "node:fs";
import { availableParallelism, loadavg } from "node:os";
import { basename, join } from "node:path";
import { fail } from "../scripts/commands.js";
import { setUp } from "../scripts/set-up.js";
import { provideTestTools } from "../scripts/test-tools.js";

const known = readdirSync(join(import.meta.dirname, "suites")).map((file) => basename(file, ".js"));
const asked = process.argv.slice(2);
const unknown = asked.filter((name) => !known.includes(name));
if (unknown.length > 0) fail(`there is no benchmark named ${unknown.join(", ")}. There are: ${known.join(", ")}.`);

setUp({ forTests: true });
provideTestTools({ forAllTests: true });
console.log(`Node ${process.version}, ${process.platform}, ${availableParallelism()} cores, load ${loadavg()[0]}`);

const missed = [];
for (const name of asked.length > 0 ? asked : known) {
  console.log(`\n${name}`);
  const { measure } = await import(`./suites/${name}.js`);
  for await (const { what, measured, target, met } of measure()) {
    const verdict = target === undefined ? "" : met ? "met" : "MISSED";
    console.log(`  ${verdict.padEnd(7)}${what}: ${measured}${target === undefined ? "" : ` (target: ${target})`}`);
    if (met === false) missed.push(what);
  }
}
console.log(
  missed.length === 0 ? "\nEvery target is met." : `\nMissed:\n${missed.map((what) => `  ${what}`).join("\n")}`,
);
