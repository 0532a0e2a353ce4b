import { randomInt } from "node:crypto";
import type { Preview } from "@candyland/contracts";
import type { StoredEnv } from "../config/environment/stored-environment.ts";
import type { Lineage } from "../lineage.ts";
import type { Store } from "./store.ts";
import type { WorkInput, WorkRow } from "./tables/work.ts";
import type { ProvidedFields } from "./views/provided.ts";

type Ancestry = Partial<Pick<WorkRow, "parentId" | "questId" | "campaignId" | "payers" | "follows">>;

/** Writes new work, with its input, its repos and its first event. */
export function createWork(
  store: Store,
  { repos: _, ...fields }: Omit<Preview, keyof ProvidedFields> & Ancestry,
  input: Omit<WorkInput, "env">,
  envOf: (work: Lineage) => StoredEnv,
): WorkRow {
  const id = newId(fields.kind);
  const { kind, questId = null, campaignId = null, payers } = fields;
  const now = new Date().toISOString();
  return store.transactions.run(() => {
    const row = store.work.insert(
      { ...fields, id, mode: modeOfRun(input.spec), status: "created", createdAt: now, updatedAt: now },
      { ...input, env: envOf({ id, kind, questId, campaignId, payers }) },
    );
    for (const { name, path, baseCommit, checks } of input.spec.repos)
      store.repos.insert({ workId: id, name, path, baseCommit, checks });
    store.events.append(row, { kind: "work.created", data: { title: row.title } });
    return row;
  });
}

function modeOfRun({ attended, role, pr, verifies }: WorkInput["spec"]): WorkRow["mode"] {
  if (pr) return "follow-up";
  if (role || verifies) return "solo";
  return attended ? "attended" : null;
}

/** Crockford's base 32: no letter that reads like another. */
const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";

/** 50 random bits behind the first letter of the kind, as in `r-7k2m9xq4tb`. */
export function newId(kind: "run" | "quest" | "campaign" | "agent"): string {
  return `${kind[0]}-${Array.from({ length: 10 }, () => ALPHABET[randomInt(ALPHABET.length)]).join("")}`;
}
