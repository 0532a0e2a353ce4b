import path from "node:path";
import { pathToFileURL } from "node:url";
import { leaveNpmEnvironment } from "./npm-environment.js";
import { setUp } from "./set-up.js";
import { root } from "./workspace.js";

const callersFolder = process.env.INIT_CWD ?? process.cwd();
const args = process.argv.slice(2);

setUp({ forTests: false });

leaveNpmEnvironment();
process.chdir(callersFolder);
process.env.PWD = callersFolder;

// In this process, so that signals, the terminal and the exit code need no relay.
const detritus = path.join(root, "dist", "detritus.js");
process.argv = [process.execPath, detritus, ...(args.length > 0 ? args : ["demo"])];
await import(pathToFileURL(detritus).href);
