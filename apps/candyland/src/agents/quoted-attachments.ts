import { readAttachment } from "../config/read-attachment.ts";
import { stringsIn } from "../config/secrets/redactor.ts";
import type { Store } from "../store/store.ts";
import type { WorkRow } from "../store/tables/work.ts";
import { attachmentsOf } from "../store/views/provided.ts";

/** A shorter text may be in an agent's prose by chance. */
const SHORTEST_QUOTE = 40;

/** Leaves out how a text is indented, wrapped or marked as a quote. */
const wordsOf = (text: string) => text.replace(/[\s>]+/g, " ").trim();

/**
 * Names each field of a report that quotes a private attachment whole. Any field may reach a commit or a pull request,
 * unless the work only reports, or the field is a single agent's answer.
 */
export function quotedAttachmentProblems(store: Store, work: WorkRow, report: object): string[] {
  if (work.autonomyLevel === "L1") return [];
  const attachments = attachmentsOf(store.work.input(work.id).spec, store.told.of(work))
    .filter(({ mayBeCommitted }) => !mayBeCommitted)
    .map((attachment) => ({ name: attachment.name, words: wordsOf(readAttachment(attachment).toString()) }))
    .filter(({ words }) => words.length >= SHORTEST_QUOTE);
  const fields = Object.entries(report).filter(([field]) => work.mode !== "solo" || field !== "summary");
  return fields.flatMap(([field, value]) =>
    attachments
      .filter(({ words }) => wordsOf(stringsIn(value).join("\n")).includes(words))
      .map(({ name }) => `${field} may be published, and holds the private attachment ${name}. Use your own words.`),
  );
}
