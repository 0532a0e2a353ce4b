import { existsSync } from "node:fs";
import path from "node:path";
import { undoGlobalLink } from "./global-link.js";
import { clearInstallSettings } from "./npm-environment.js";
import { setUp, setUpToPack } from "./set-up.js";
import { root } from "./workspace.js";

const { npm_execpath = "", npm_lifecycle_event } = process.env;

// npm runs only `prepare` for a git URL, and pnpm runs `prepare` after every install, the one in `setUp` included.
// The user agent cannot tell the two apart, because it is inherited.
const buildingHook = path.basename(npm_execpath).startsWith("pnpm") ? "prepack" : "prepare";

/** To install from a git URL, npm clones into its cache, runs `prepare` there twice, packs, and deletes the clone. */
const isNpmsClone = root.includes(path.join("_cacache", "tmp"));

if (npm_lifecycle_event === buildingHook) {
  if (isNpmsClone) undoGlobalLink();
  clearInstallSettings();
  if (!isNpmsClone) setUp({ forTests: false });
  else if (!existsSync(path.join(root, "dist"))) setUpToPack();
}
