import { dirname, join } from "node:path";
import { type GcReport, isEnded, whyNoRetry } from "@candyland/contracts";
import type { Store } from "../../store/store.ts";
import type { WorkRow } from "../../store/tables/work.ts";
import { workRecord } from "../../store/views/records.ts";
import { foldersIn, removeFolder, sizeOf } from "../../workspace/files/folders.ts";
import type { Needs } from "../dependencies.ts";

/** Deletes each launch's attachments once no agent can need them again. */
export async function collectAttachments(
  { store, attachmentsFolder }: Needs<"store" | "attachmentsFolder">,
  dryRun: boolean,
  report: Pick<GcReport, "reclaimed" | "kept">,
): Promise<void> {
  const paths = foldersIn(attachmentsFolder).map((name) => join(attachmentsFolder, name));
  const holders = store.work.withAttachments().map((work) => ({
    work,
    folders: store.work.input(work.id).spec.attachments.map(({ path }) => dirname(path)),
  }));
  for (const path of paths) {
    const users = holders.filter(({ folders }) => folders.includes(path)).map(({ work }) => work);
    const reasons = users.flatMap((work) => whyNeeded(store, work) ?? []);
    const why = users.length === 0 ? "this store knows no work with these attachments" : reasons[0];
    if (why) {
      report.kept.push({ path, why });
      continue;
    }
    report.reclaimed.push({ path, bytes: await sizeOf(path), savedTo: null });
    if (!dryRun) await removeFolder(path);
  }
}

function whyNeeded(store: Store, work: WorkRow): string | undefined {
  const { id, status } = work;
  if (!isEnded(status)) return `${id} has these attachments, and is ${status}`;
  // `--from` also continues the failed or stopped runs that `retry` refuses.
  const canGoOn = status === "failed" || status === "stopped" || !whyNoRetry(workRecord(store, work));
  if (canGoOn && !work.refsDroppedAt) return `${id} has these attachments, and can be tried again`;
  const hasOpenPr = store.prs.ofWork(id).some(({ state }) => state === "open");
  return hasOpenPr ? `${id} has these attachments, and a follow-up on its pull request would need them` : undefined;
}
