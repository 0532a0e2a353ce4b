import {
  type Endpoint,
  type Preview,
  pagePath,
  type Route,
  type SoloRole,
  type WorkRecord,
} from "@candyland/contracts";
import type { ZodType } from "zod";
import { checkInput } from "../input.ts";
import { narrator, type Output, show, stdout } from "../output.ts";
import { detached, watch } from "../progress/watch.ts";
import { blank, field } from "../render/layout.ts";
import { preview } from "../render/preview.ts";
import { soloRole } from "../render/solo.ts";
import { heading } from "../render/status.ts";
import { call } from "../sidecar/client.ts";
import { ensureUp } from "../sidecar/ensure-up.ts";
import { type Home, homeOf } from "../sidecar/home.ts";
import { controlWork } from "../sidecar/work.ts";
import { type LaunchOptions, launchFields, launchFlags } from "./options.ts";

interface RouteTo<T> extends Route {
  output: ZodType<T>;
}

/** What differs between the kinds of work. */
interface Launch {
  preview: RouteTo<Preview>;
  create: RouteTo<WorkRecord>;
  /** The input beyond what every launch sends, not yet checked. */
  fields: Record<string, unknown>;
  /** What the user calls each of those fields. */
  flags: Record<string, string>;
  /** Set if the work is a single agent. */
  role?: SoloRole;
}

export async function launch(options: LaunchOptions, kind: Launch): Promise<void> {
  const home = homeOf();
  const fields = { ...launchFields(options, home), ...kind.fields };
  const input = checkInput(kind.create.input, fields, { ...launchFlags, ...kind.flags });
  const sidecar = await ensureUp(home);
  if (options.dryRun) {
    const plan = await call(sidecar, kind.preview, { input });
    return show(plan, () => dryRun(plan, kind.role), options);
  }

  const created = await call(sidecar, kind.create, { input });
  const begun = await announceAndBegin(sidecar, created, narrator(options));
  await watchOrDetach(home, begun, options);
}

export async function watchOrDetach(home: Home, work: WorkRecord, options: LaunchOptions): Promise<void> {
  if (!options.detach) return watch(home, work, options);
  narrator(options).print(detached(work));
  if (options.json) stdout.json(work);
}

/** The user is told what it will do, and at L3 what that may cost, before anything is spent. */
export function announceAndBegin(sidecar: Endpoint, work: WorkRecord, output: Output): Promise<WorkRecord> {
  const terms = preview(work, { withEstimate: work.autonomyLevel === "L3", role: soloRole(work) });
  const link = field("Page", sidecar.url + pagePath(work), { whole: true });
  output.print([heading(work), ...terms, link, blank]);
  return controlWork(sidecar, work.id, "begin");
}

const dryRun = (plan: Preview, role?: SoloRole) => [
  heading({ id: "Dry run", title: plan.title }),
  ...preview(plan, { withEstimate: true, role }),
  blank,
  { text: "Nothing was created." },
];
