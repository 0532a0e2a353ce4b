import { type ControlInput, limits, type TellInput, tellStatuses, toldText } from "@candyland/contracts";
import { liftPassedDeadline } from "../../engine/deadline.ts";
import { fingerprintsOf } from "../../engine/secret-fingerprints.ts";
import { badInput, Refusal } from "../../errors.ts";
import { payersOf, rootIdOf } from "../../lineage.ts";
import { WorkStore } from "../../store/scoped/work-store.ts";
import type { Words } from "../../store/tables/told.ts";
import { awaitsApproval, type WorkRow } from "../../store/tables/work.ts";
import { listOf } from "../../text/strings.ts";
import type { Needs } from "../dependencies.ts";
import { typedSecretNotices } from "../launch/repo/notices.ts";
import { recoverValues } from "./resume-environment.ts";

type TellNeeds = Needs<"store" | "lifecycle" | "environments" | "redactor">;

/** Stores the user's words for this work and its descendants. Whatever waits for approval is reviewed again. */
export function tell(deps: TellNeeds, work: WorkRow, { text, env }: TellInput): void {
  const { store, lifecycle } = deps;
  const words: Words = { kind: "tell", text, findings: [] };
  requireListening(deps, work);
  requireRoom(deps, work, words);
  const hearsIt = (row: WorkRow) => payersOf(row).includes(work.id) || row.id === work.campaignId;
  if (env) recoverValues(deps, work, env);
  store.transactions.run(() => {
    addWords(deps, work, words);
    liftPassedDeadline(store, work.id);
    for (const listener of store.work.unended().filter(hearsIt)) {
      if (awaitsApproval(listener)) lifecycle.move(listener.id, "running");
      else if (listener.kind === "quest") lifecycle.wake(listener.id);
    }
  });
}

export const isRework = ({ rework, findings = [] }: ControlInput): boolean =>
  rework !== undefined || findings.length > 0;

/** Sends back the work that waits for approval, or a quest's runs that do. */
export function sendBack(deps: TellNeeds, work: WorkRow, { rework, findings = [], reason, env }: ControlInput): void {
  const { store, lifecycle } = deps;
  if (reason !== undefined) throw badInput("reason: it is for work that ends. Put it in the rework's text.");
  const waiting = [work, ...lifecycle.descendants(work.id)].filter(awaitsApproval);
  if (waiting.length === 0)
    throw new Refusal(
      "wrong-status",
      `Cannot rework ${work.id}: it is ${work.status}, and nothing waits for approval.`,
    );
  if (findings.length > 0 && waiting.length > 1) {
    const runs = listOf(waiting.map(({ id }) => id));
    throw badInput(`findings: ${runs} wait for approval. Send comments on a diff to its own run.`);
  }
  const words: Words = { kind: "rework", text: rework ?? "", findings };
  for (const row of waiting) {
    requireListening(deps, row);
    requireKnownRepos(deps, row, words);
    requireRoom(deps, row, words);
  }

  if (env) recoverValues(deps, work, env);
  store.transactions.run(() => {
    if (work.kind === "quest") addWords(deps, work, words);
    liftPassedDeadline(store, work.id);
    for (const row of waiting) {
      addWords(deps, row, words, { isDue: true });
      lifecycle.move(row.id, "running");
    }
  });
}

function requireListening({ store }: TellNeeds, { id, status }: WorkRow): void {
  const refuse = (why: string) => new Refusal("wrong-status", `${id} cannot be told anything: ${why}`);
  if (!tellStatuses.includes(status)) throw refuse(`it is ${status}.`);
  const { verifies } = store.work.input(id).spec;
  if (verifies && "id" in verifies) throw refuse("it only runs recorded proofs again, and has no agent.");

  const closing = store.told.closingOf(id);
  const hasPushFailed = status === "blocked" || status === "waiting";
  if (closing === "finished" || (closing === "pushing" && !hasPushFailed))
    throw refuse("its result is final, or is being pushed. Change it afterwards, as with `detritus run --pr`.");
}

/** Every brief holds all that was said, so the whole is bounded as an instruction is. */
function requireRoom({ store }: TellNeeds, work: WorkRow, words: Words): void {
  const bytes = Buffer.byteLength([...store.told.of(work), words].map((told) => toldText(told)).join("\n"));
  if (bytes > limits.instructionBytes) throw badInput(`With this, ${work.id} would have been told more than 1 MB.`);
}

function requireKnownRepos({ store }: TellNeeds, { id }: WorkRow, { findings }: Words): void {
  const names = store.repos.ofWork(id).map(({ name }) => name);
  const unknown = findings.find(({ repo }) => repo !== undefined && !names.includes(repo));
  if (unknown) throw badInput(`findings: ${id} has no repo named ${unknown.repo}, only ${listOf(names)}.`);
}

export function addWords(
  { store, redactor }: TellNeeds,
  work: WorkRow,
  words: Words,
  options?: { isDue: boolean },
): void {
  const own = new WorkStore(store, work);
  const text = toldText(words, { namesRepos: own.repos().length > 1 });
  // After a restart, work that waits has only the fingerprints of its secrets.
  for (const id of new Set([work.id, rootIdOf(work)])) redactor.of(work).watchFor(fingerprintsOf(store, id));
  store.told.add(work, words, options);
  store.told.open(work.id);
  own.emit({ kind: "work.told", data: { kind: words.kind, text } });
  for (const notice of typedSecretNotices(redactor.of(work), [text], "message")) own.repeatNotice(notice);
}
