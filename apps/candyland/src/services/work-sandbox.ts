import type { Env } from "@candyland/process";
import { resolveOpenedPaths } from "../config/settings/repo-settings.ts";
import { withSandboxFrom } from "../config/settings/settings.ts";
import type { WorkSpec } from "../config/settings/spec.ts";
import type { Forge } from "../forge/forge.ts";
import { outermostIdOf } from "../lineage.ts";
import { isSandboxed } from "../sandbox/availability.ts";
import { WorkStore } from "../store/scoped/work-store.ts";
import type { WorkRow } from "../store/tables/work.ts";
import type { WorkSandbox } from "../workspace/clone/repo-sandbox.ts";
import type { Needs } from "./dependencies.ts";

type SandboxNeeds = Needs<"store" | "redactor" | "sandboxes">;

/** Past this many notices, further denials are only in the agents' transcripts and the checks' output. */
const MOST_NOTICES = 30;

/**
 * Tells the user of something that was denied, on the work itself and on the work that they launched. Returns whether
 * that is news for this work.
 */
export function reportDenial({ store, redactor }: SandboxNeeds, work: WorkRow, text: string): boolean {
  const message = redactor.of(work).redactSuspected(text);
  const ids = new Set([work.id, outermostIdOf(work)]);
  const rows = [...ids].map((id) => store.work.get(id));
  const untold = rows.filter(({ notices }) => notices.length < MOST_NOTICES && !notices.includes(message));
  for (const row of untold) new WorkStore(store, row).addNotice(message);
  return untold.some(({ id }) => id === work.id);
}

/** Undefined if the work runs without a sandbox. */
export function sandboxOf(
  deps: SandboxNeeds,
  work: WorkRow,
  { spec, env, forge }: { spec: WorkSpec; env: Env; forge: Forge },
): WorkSandbox | undefined {
  const settings = withSandboxFrom(env, spec.settings);
  if (!isSandboxed(settings)) return undefined;
  return {
    sandboxes: deps.sandboxes,
    opened: resolveOpenedPaths({ write: settings.sandboxWrite, read: settings.sandboxRead }, "/", env),
    checkouts: spec.repos.map(({ path }) => path),
    async login() {
      const variables = await forge.loginVariables(spec.repos.flatMap(({ hosted }) => hosted ?? []));
      deps.redactor.of(work).learnFrom(variables);
      return variables;
    },
    report: (message) => reportDenial(deps, work, message),
  };
}
