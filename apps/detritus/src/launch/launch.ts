import { type Endpoint, type Preview, routes, type WorkRecord } from "@candyland/contracts";
import { show, stdout } from "../output.ts";
import { detached, narrator, watch } from "../progress/watch.ts";
import { blank } from "../render/layout.ts";
import { heading, preview } from "../render/preview.ts";
import { call } from "../sidecar/client.ts";
import { ensureUp } from "../sidecar/ensure-up.ts";
import type { Home } from "../sidecar/home.ts";
import { item } from "../sidecar/work.ts";
import type { LaunchOptions } from "./options.ts";

/** The two requests that differ between the kinds of work. */
interface Requests {
  preview(sidecar: Endpoint): Promise<Preview>;
  create(sidecar: Endpoint): Promise<WorkRecord>;
}

export async function launch(home: Home, options: LaunchOptions, requests: Requests): Promise<void> {
  const sidecar = await ensureUp(home);
  if (options.dryRun) return show(await requests.preview(sidecar), dryRun, options);

  const work = await begin(sidecar, await requests.create(sidecar));
  const output = narrator(options);
  output.print([heading(work), ...preview(work), blank]);
  if (!options.detach) return watch(home, work, options);

  output.print(detached(work));
  if (options.json) stdout.json(work);
}

export const begin = (sidecar: Endpoint, { id }: WorkRecord): Promise<WorkRecord> =>
  call(sidecar, routes.control, { params: { ...item(id), control: "begin" } });

const dryRun = (plan: Preview) => [
  heading({ id: "Dry run", title: plan.title }),
  ...preview(plan),
  blank,
  { text: "Nothing was created." },
];
