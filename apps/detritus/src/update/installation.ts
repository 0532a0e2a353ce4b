import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { BadInput, Failure } from "../exit.ts";
import { bundled } from "../sidecar/home.ts";
import type { Source } from "./source.ts";

/** At an install by npm itself, the package's `postinstall` writes this file. */
const sourceFile = (installation: string) => path.join(installation, "installed-from");

/** The folder of the installed package that this program is part of. */
export function ownInstallation(): string {
  const folder = path.resolve(bundled("detritus"), "..", "..");
  if (path.basename(path.dirname(folder)) === "node_modules") return folder;
  throw new Failure(`this detritus runs from a clone, ${folder}; update it there with git pull and npm run build`);
}

export function recordedSource(installation: string): string {
  const file = sourceFile(installation);
  if (existsSync(file)) return readFileSync(file, "utf8").trim();
  throw new BadInput("no source is recorded for this installation; name a git URL, a tarball or a clone with --from");
}

/** Only the owner may read it, because a URL may carry a token. */
export function recordSource(installation: string, { spec }: Source): void {
  writeFileSync(sourceFile(installation), spec, { mode: 0o600 });
}
