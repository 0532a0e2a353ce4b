import path from "node:path";
import { pathToFileURL } from "node:url";
import { undoNpmRun } from "./npm-environment.js";
import { setUp } from "./set-up.js";
import { root } from "./workspace.js";

// The real claude is among the tests' packages. Commands for a running trial need no build.
if (!process.argv.includes("--folder") || process.argv.includes("start")) setUp({ forTests: true });

undoNpmRun();

await import(pathToFileURL(path.join(root, "dist", "relay.js")).href);
