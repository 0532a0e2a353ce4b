import { existsSync, readFileSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { messageOf } from "../../../errors.ts";
import { headline, listOf, shellQuoted } from "../../../text/strings.ts";
import { together } from "../../../together.ts";
import { replaceFile } from "../../files/replace-file.ts";
import type { ClonedRepo } from "../cloned-repo.ts";
import {
  copyEdits,
  Edit,
  hasContent,
  keepCopies,
  readUncommitted,
  SNAPSHOT_LIMITS,
  stampOf,
  type Uncommitted,
} from "./uncommitted.ts";

/** A checkout's uncommitted edits when it was last read. They are stored, to survive a crash and an upgrade. */
interface Observation extends Uncommitted {
  isAgentAtWork: boolean;
}

/** The file's format, in which `mark` holds an edit's `stamp`. */
const StoredObservation = z.object({
  head: z.string().optional(),
  edits: z.array(Edit.omit({ stamp: true }).extend({ mark: Edit.shape.stamp })),
  isAgentAtWork: z.boolean(),
});

function loadObservation(file: string): Observation | undefined {
  if (!existsSync(file)) return undefined;
  const { edits, ...rest } = StoredObservation.parse(JSON.parse(readFileSync(file, "utf8")));
  return { ...rest, edits: edits.map(({ mark, ...edit }) => ({ ...edit, stamp: mark })) };
}

function saveObservation(file: string, { edits, ...rest }: Observation): void {
  replaceFile(file, JSON.stringify({ ...rest, edits: edits.map(({ stamp, ...edit }) => ({ ...edit, mark: stamp })) }));
}

export type Moment = "agent-starts" | "agent-ended" | "work-ended";
export type Notify = (message: string, to?: "this-work" | "top-level") => void;

const shellWord = (word: string) => (/^[\w@%+=:,./-]+$/.test(word) ? word : shellQuoted(word));
const pathsOf = (edits: Edit[]) => listOf(edits.map(({ path }) => path.replaceAll("\n", "\\n")));
const fingerprintOf = (edits: Edit[]) =>
  JSON.stringify(edits.map(({ path, stamp, staged }) => [path, stamp, staged?.hash]));

/**
 * Without the sandbox, an editing agent can reach the user's checkouts. This backs up their uncommitted edits to the
 * clone before an agent starts. It also tells the user what has changed since the previous call, and how to restore anything that was lost.
 */
export async function watchCheckouts(repos: ClonedRepo[], moment: Moment, notify: Notify): Promise<void> {
  await together(
    repos.map((repo) =>
      repo.clone.queues.checkout
        .add(() => observe(repo, moment, notify))
        .catch((error) => {
          // An unreadable checkout must not block the work.
          repo.context.git.signal?.throwIfAborted();
          notify(`Your uncommitted edits in ${repo.spec.path} could not be read: ${headline(messageOf(error), 300)}`);
        }),
    ),
  );
}

async function observe(repo: ClonedRepo, moment: Moment, notify: Notify): Promise<void> {
  const { checkout, clone, context, spec } = repo;
  if (spec.isMirror || (await repo.sandbox.protectsCheckout())) return;
  const file = join(context.folder, `${repo.name}.checkout.json`);
  const before = loadObservation(file);
  if (!before && moment !== "agent-starts") return;
  const now = existsSync(join(spec.path, ".git")) ? await readUncommitted(checkout) : { edits: [] };

  const isSame = before !== undefined && fingerprintOf(before.edits) === fingerprintOf(now.edits);
  if (before && !isSame) await report(repo, before, now, before.isAgentAtWork || moment === "agent-ended", notify);
  if (moment === "work-ended") return;

  const edits = isSame ? before.edits : await copyEdits(checkout, spec.gitDir, clone, now.edits);
  if (!isSame && edits.some(({ copies }) => copies.file ?? copies.staged)) await keepCopies(clone, edits);
  const next: Observation = { ...now, edits, isAgentAtWork: moment === "agent-starts" };
  await mkdir(context.folder, { recursive: true, mode: 0o700 });
  saveObservation(file, next);
}

/**
 * Changes made while no agent is editing, as during a wait for approval, are the user's own. Only reverted edits are
 * reported then.
 */
async function report(
  repo: ClonedRepo,
  before: Observation,
  now: Uncommitted,
  wasAgentAtWork: boolean,
  notify: Notify,
): Promise<void> {
  const { path: folder } = repo.spec;
  const [earlier, later] = [before, now].map(({ edits }) => new Map(edits.map((edit) => [edit.path, edit])));
  const isReverted = ({ path }: Edit) => !later?.has(path) && (now.head ?? before.head) === before.head;
  const lost = await lostEdits(repo, wasAgentAtWork ? before.edits : before.edits.filter(isReverted), now);
  if (lost.length > 0) notify(await lossNotice(repo, lost), "top-level");

  const named = new Set(lost.map(({ path }) => path));
  const changed = now.edits.filter(({ path, stamp }) => earlier?.get(path)?.stamp !== stamp && !named.has(path));
  if (!wasAgentAtWork || changed.length === 0) return;
  notify(
    `Your checkout ${folder} changed while agents were at work: ${pathsOf(changed)}. ` +
      "If that was not you, an agent strayed there. The edits were left alone, and are not part of the result.",
  );
}

/** The edits whose content is no longer in the checkout. An edit that has been committed since is not lost. */
async function lostEdits({ checkout }: ClonedRepo, edits: Edit[], now: Uncommitted): Promise<Edit[]> {
  const mayAskIndex = now.head !== undefined && edits.some(({ staged }) => staged);
  const index = new Set(mayAskIndex ? await checkout.git.list(["ls-files", "--stage", "-z"]) : []);
  return edits.filter(({ path, stamp, staged, copies }) => {
    const isFileLost =
      stamp !== null && stampOf(checkout, path) !== stamp && !(copies.file && hasContent(checkout, path, copies.file));
    const isStagedLost =
      staged && !index.has(`${staged.mode} ${staged.hash} 0\t${path}`) && !hasContent(checkout, path, staged);
    return isFileLost || isStagedLost;
  });
}

async function lossNotice({ clone, spec }: ClonedRepo, lost: Edit[]): Promise<string> {
  const lines = [
    `Uncommitted edits in your checkout ${spec.path} were undone or overwritten while this work ran: ${pathsOf(lost)}.`,
  ];
  const uncopied = lost.filter(({ stamp, staged, copies }) => (stamp && !copies.file) || (staged && !copies.staged));
  if (uncopied.length > 0) lines.push(`A snapshot takes up to ${SNAPSHOT_LIMITS}, so it lacks ${pathsOf(uncopied)}.`);

  const git = `git -C ${shellWord(spec.path)}`;
  const restores = [
    ...(lost.some(({ copies }) => copies.staged) ? [`${git} restore --overlay --staged --source=FETCH_HEAD~1 .`] : []),
    ...(lost.some(({ copies }) => copies.file) ? [`${git} restore --overlay --source=FETCH_HEAD .`] : []),
  ];
  if (restores.length === 0) return lines.join(" ");
  const fetch = `${git} fetch --no-tags ${shellWord(clone.path)} ${await keepCopies(clone, lost)}`;
  lines.push("If that was not you, this puts your versions back, and changes no other file:");
  return `${lines.join(" ")}\n${[fetch, ...restores].join(" && ")}`;
}
