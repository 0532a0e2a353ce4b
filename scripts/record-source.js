import { writeFileSync } from "node:fs";
import path from "node:path";

// Ships in the package, and so imports nothing of the workspace. `detritus update` reads what it writes.
const installation = path.dirname(import.meta.dirname);
const resolved = process.env.npm_package_resolved;

if (resolved && path.basename(path.dirname(installation)) === "node_modules") {
  // npm pins a git URL to the commit that it installed, which would never bring anything newer.
  const source = resolved.replace(/#[0-9a-f]{40,}$/, "");
  writeFileSync(path.join(installation, "installed-from"), source, { mode: 0o600 });
}
