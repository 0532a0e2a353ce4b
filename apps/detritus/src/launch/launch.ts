import {
  type Endpoint,
  type Preview,
  pagePath,
  type Route,
  type SoloRole,
  type WorkRecord,
} from "@candyland/contracts";
import type { ZodType } from "zod";
import { checkInput } from "../cli/input.ts";
import { messageOutput, type Output, show, stdout } from "../cli/output.ts";
import { detached, watch } from "../progress/watch.ts";
import { preview, verificationPreview } from "../render/preview.ts";
import { soloRole } from "../render/solo.ts";
import { heading } from "../render/status/fields.ts";
import { blank, field } from "../render/terminal/layout.ts";
import { verifiedBy } from "../render/verification.ts";
import { call } from "../sidecar/client.ts";
import { ensureUp } from "../sidecar/ensure-up.ts";
import { type Home, homeOf } from "../sidecar/home.ts";
import { controlWork } from "../sidecar/work.ts";
import { type LaunchOptions, launchFields, launchFlags } from "./options.ts";

interface RouteTo<T> extends Route {
  output: ZodType<T>;
}

/** What differs between the kinds of work. */
interface LaunchSpec {
  preview: RouteTo<Preview>;
  create: RouteTo<WorkRecord>;
  /** The input beyond what every launch sends, not yet checked. */
  fields: Record<string, unknown>;
  /** What the user calls each of those fields. */
  flags: Record<string, string>;
  /** Set if the work is a single agent. */
  role?: SoloRole;
}

export async function launch(options: LaunchOptions, spec: LaunchSpec): Promise<void> {
  const home = homeOf();
  const fields = { ...launchFields(options, home), ...spec.fields };
  const input = checkInput(spec.create.input, fields, { ...launchFlags, ...spec.flags });
  const sidecar = await ensureUp(home);
  if (options.dryRun) {
    const result = await call(sidecar, spec.preview, { input });
    return show(result, () => dryRun(result, spec.role), options);
  }

  const created = await call(sidecar, spec.create, { input });
  const begun = await announceAndBegin(sidecar, created, messageOutput(options));
  await watchOrDetach(home, begun, options);
}

export async function watchOrDetach(home: Home, work: WorkRecord, options: LaunchOptions): Promise<void> {
  if (!options.detach) return watch(home, work, options);
  messageOutput(options).print(detached(work));
  if (options.json) stdout.json(work);
}

/** Prints what the work will do, and at L3 what it may cost. */
export function announce(sidecar: Endpoint, work: WorkRecord, output: Output): void {
  const verifies = verifiedBy(work);
  const previewLines = verifies
    ? verificationPreview(work, verifies)
    : preview(work, { withEstimate: work.autonomyLevel === "L3", role: soloRole(work) });
  const link = field("Page", sidecar.url + pagePath(work), { noWrap: true });
  output.print([heading(work), ...previewLines, link, blank]);
}

export function announceAndBegin(sidecar: Endpoint, work: WorkRecord, output: Output): Promise<WorkRecord> {
  announce(sidecar, work, output);
  return controlWork(sidecar, work.id, "begin");
}

const dryRun = (result: Preview, role?: SoloRole) => [
  heading({ id: "Dry run", title: result.title }),
  ...preview(result, { withEstimate: true, role }),
  blank,
  { text: "Nothing was created." },
];
