import { patternForRuns } from "../../config/settings/branch-name.ts";
import { WorkSpec } from "../../config/settings/spec.ts";
import type { ChildRunner, ParentLink } from "../../flows/shared/children/port.ts";
import { idsOf } from "../../lineage.ts";
import { createWork } from "../../store/create-work.ts";
import { generationKey, type WorkRow } from "../../store/tables/work.ts";
import { childSummary } from "../../store/views/records.ts";
import { headline } from "../../text/strings.ts";
import type { Needs } from "../dependencies.ts";

export type ChildNeeds = Needs<"store" | "lifecycle" | "environments" | "redactor">;

interface NewWork extends Partial<Pick<WorkRow, "parentId" | "questId" | "campaignId" | "payers">> {
  kind: "run" | "quest";
  title: string;
}

/** Creates and begins work that no person launched: a child or a follow-up of `origin`. Called inside a transaction. */
export function createWorkFrom(
  { store, environments, lifecycle }: ChildNeeds,
  origin: WorkRow,
  work: NewWork,
  input: { intent: string; spec: WorkSpec },
): string {
  // `origin` is as it was when its flow started, and its deadline may have been lifted since.
  const { windDownAt, until } = store.work.get(origin.id);
  const fields = {
    ...work,
    title: headline(work.title),
    autonomyLevel: origin.autonomyLevel,
    repos: input.spec.repos,
    tokenCap: input.spec.settings[`${work.kind}TokenCap`],
    costCap: null,
    startAt: null,
    windDownAt,
    until,
    estimate: null,
    notices: [],
    sandboxed: origin.sandboxed,
  };
  const spec = { ...input.spec, attachments: store.work.input(origin.id).spec.attachments };
  const row = createWork(store, fields, { ...input, spec }, (created) => environments.inherit(created, origin));
  if (spec.from) store.told.carryOverOwn(spec.from, row);
  lifecycle.move(row.id, "running");
  return row.id;
}

/** Runs a parent's children in this sidecar. They share its store, its clones, its caps and its secrets. */
export function localChildren(deps: ChildNeeds, parent: WorkRow): ChildRunner {
  const { store, lifecycle, redactor } = deps;
  return {
    launch({ kind, title, ...order }) {
      const { intent, spec: own } = store.work.input(parent.id);
      const { settings, choices, verify, background, issue, branch, draft, remote } = own;
      const { questId, campaignId } = idsOf(parent);
      const spec = WorkSpec.parse({
        ...order,
        background: { ...background, ...order.background },
        settings,
        choices,
        verify,
        issue,
        remote,
        ...(!campaignId && { branch: branch && patternForRuns(branch), draft }),
        deliver: campaignId ? "branch" : own.deliver,
        surface: parent.kind,
      });
      const child = {
        kind,
        title: redactor.of(parent).redactSuspected(title),
        parentId: parent.id,
        questId,
        campaignId,
      };
      return createWorkFrom(deps, parent, child, { intent, spec });
    },
    status(id) {
      const row = store.work.get(id);
      return { ...childSummary(store, row), resumeAt: row.resumeAt };
    },
    live: () => store.work.liveChildren(parent.id),
    oldestQuestion: (ids) => store.escalations.oldestOpen(parent.id, ids),
    answer({ id, from }, answer) {
      store.escalations.answer(id, answer);
      lifecycle.wake(from);
    },
    answersTo: (id) => store.escalations.answersTo(id).filter((answer) => answer !== null),
    stop: (id, reason) => lifecycle.stop(id, reason),
  };
}

/** The child's side of `localChildren`. */
export function localParent({ store, lifecycle }: ChildNeeds, child: WorkRow): ParentLink | undefined {
  const { id, parentId } = child;
  if (!parentId) return undefined;
  return {
    ask(key, question) {
      store.escalations.raise({ ...question, workId: parentId, from: id, key: generationKey(child, key) });
      lifecycle.wake(parentId);
    },
    answerTo: (key) => store.escalations.find(id, generationKey(child, key))?.answer ?? undefined,
  };
}
