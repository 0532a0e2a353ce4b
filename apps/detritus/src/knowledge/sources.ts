import { existsSync } from "node:fs";
import path from "node:path";
import { openInstallation, optionalShelfIn, REPO_DOCTRINE } from "@candyland/knowledge";
import { ensureUp } from "../sidecar/ensure-up.ts";
import { bundled, homeOf } from "../sidecar/home.ts";
import { fetchWork } from "../sidecar/work.ts";

const home = homeOf();
const installation = openInstallation(path.dirname(bundled("detritus")), home.folder, async (id) =>
  fetchWork(await ensureUp(home), id),
);

export const { lessons } = installation;

export const code = () => installation.code({ cwd: home.cwd, env: home.env });

/** With the doctrine of the checkout that the user is in, as it is on disk. */
export function library() {
  const checkout = checkoutAround(home.cwd);
  return installation.library(checkout ? [optionalShelfIn(path.join(checkout, REPO_DOCTRINE))] : []);
}

function checkoutAround(folder: string): string | undefined {
  if (existsSync(path.join(folder, ".git"))) return folder;
  const parent = path.dirname(folder);
  return parent === folder ? undefined : checkoutAround(parent);
}
