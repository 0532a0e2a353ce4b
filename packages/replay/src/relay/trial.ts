import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { UsageError } from "./usage-error.ts";

const ForgeKind = z.enum(["github", "gitlab"]);
export type ForgeKind = z.infer<typeof ForgeKind>;

const Trial = z.object({
  folder: z.string(),
  /** The whole environment of everything that runs in the trial. */
  env: z.record(z.string(), z.string()),
  repos: z.array(z.object({ forge: ForgeKind, fullName: z.string(), checkout: z.string(), remote: z.string() })),
});
export type Trial = z.infer<typeof Trial>;

export const trialFile = (folder: string) => join(folder, "trial.json");
/** The server lives until this file appears, or the folder is removed. */
export const stopFile = (folder: string) => join(folder, "stop");

export function saveTrial(trial: Trial): void {
  const draft = `${trialFile(trial.folder)}.draft`;
  writeFileSync(draft, JSON.stringify(trial), { mode: 0o600 });
  renameSync(draft, trialFile(trial.folder));
}

export function loadTrial(folder: string | undefined): Trial {
  if (!folder) throw new UsageError("Name the trial: use the relay script that `start` printed, or --folder.");
  if (!existsSync(trialFile(folder))) throw new UsageError(`${folder} holds no trial.`);
  return Trial.parse(JSON.parse(readFileSync(trialFile(folder), "utf8")));
}

export const isServing = ({ env }: Trial): Promise<boolean> =>
  fetch(env.ANTHROPIC_BASE_URL ?? "", { method: "HEAD" }).then(
    () => true,
    () => false,
  );

export async function requireServer(trial: Trial): Promise<void> {
  if (await isServing(trial)) return;
  throw new UsageError(`The relay of ${trial.folder} has stopped; its log is relay.log there. Start a new trial.`);
}

const Endpoint = z.object({ url: z.string(), token: z.string() });
const Listing = z.object({
  items: z.array(z.object({ id: z.string(), status: z.string(), reason: z.object({ message: z.string() }).nullish() })),
});

/** Newest first. It asks the sidecar directly, because a `detritus` command would start one that is down. */
export async function workOf({ env }: Trial): Promise<z.infer<typeof Listing>["items"] | undefined> {
  try {
    const file = join(env.CANDYLAND_HOME ?? "", "endpoint.json");
    const { url, token } = Endpoint.parse(JSON.parse(readFileSync(file, "utf8")));
    const response = await fetch(`${url}/api/work`, { headers: { authorization: `Bearer ${token}` } });
    return Listing.parse(await response.json()).items;
  } catch {
    return undefined;
  }
}
