import MiniSearch from "minisearch";
import { BadRequest } from "./bad-request.ts";

/** Takes a full name, or a last segment that only one document has. A miss throws, saying what to ask for. */
export function findByName<T extends { name: string }>(docs: T[], wanted: string): T {
  const key = wanted.trim().replace(/\.md$/, "");
  const exact = docs.find(({ name }) => name === key);
  if (exact) return exact;

  const [match, ...others] = docs.filter(({ name }) => name.endsWith(`/${key}`));
  if (match && others.length === 0) return match;
  if (match)
    throw new BadRequest(`"${wanted}" is ambiguous. Use ${[match, ...others].map(({ name }) => name).join(" or ")}.`);

  const near = nearestNames(docs, key);
  const advice = near.length > 0 ? `Did you mean ${near.join(" or ")}?` : "kb_list shows the names.";
  throw new BadRequest(`No document is named "${wanted}". ${advice}`);
}

/** Compares last segments only: a shared folder does not make two names alike. */
function nearestNames(docs: { name: string }[], wanted: string): string[] {
  const index = new MiniSearch({ fields: ["segment"] });
  index.addAll(docs.map(({ name }) => ({ id: name, segment: lastSegment(name) })));
  // No name is this long, and fuzzy matching costs the square of the length.
  const hits = index.search(lastSegment(wanted).slice(0, 100), { fuzzy: 0.34, prefix: true });
  return hits.slice(0, 3).map(({ id }) => String(id));
}

export function lastSegment(name: string): string {
  return name.slice(name.lastIndexOf("/") + 1);
}
