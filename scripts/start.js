import path from "node:path";
import { pathToFileURL } from "node:url";
import { undoNpmRun } from "./npm-environment.js";
import { setUp } from "./set-up.js";
import { root } from "./workspace.js";

const args = process.argv.slice(2);

setUp({ forTests: false });
undoNpmRun();

// It runs in this process, so that signals, the terminal and the exit code need no forwarding.
const detritus = path.join(root, "dist", "detritus.js");
process.argv = [process.execPath, detritus, ...(args.length > 0 ? args : ["demo"])];
await import(pathToFileURL(detritus).href);
