import { existsSync } from "node:fs";
import { Readable } from "node:stream";
import { Blocked } from "../../errors.ts";
import { ObjectId } from "../../text/object-id.ts";
import type { Clone } from "../clone/clone.ts";
import { type Git, outputOf } from "../git/git.ts";
import { asLines } from "../git/syntax.ts";
import { isPartial } from "../storage/object-files.ts";
import { lfsFilesFor } from "./lfs-files.ts";
import { lacksHistory } from "./shallow.ts";

/** The receiver asks for `wants`, and has `haves` with all their history. */
interface PackRequest {
  wants: string[];
  haves: string[];
}

const MOST_TIPS = 100;

/** Those of `commits` that are there. With `--missing`, a partial clone does not ask its remote for the others. */
async function commitsPresent(git: Git, commits: string[]): Promise<Set<string>> {
  if (commits.length === 0) return new Set();
  const args = ["rev-list", "--no-walk", "--ignore-missing", "--missing=allow-any", "--stdin"];
  return new Set((await git.read(args, { input: asLines(ObjectId.array().parse(commits)) })).split("\n"));
}

/** Throws unless all of `wants` are there. Returns those of `haves` that are. */
export async function requireCommits(git: Git, wants: string[], haves: string[] = []): Promise<string[]> {
  const present = await commitsPresent(git, [...wants, ...haves]);
  const missing = wants.find((commit) => !present.has(commit));
  if (missing) throw new Error(`The commit ${missing} is missing from ${git.cwd}.`);
  return haves.filter((commit) => present.has(commit));
}

/** The commits that refs keep, newest first. Only these are sure to have their LFS files in the clone. */
async function keptCommits({ git }: Clone, workId?: string): Promise<Set<string>> {
  const prefix = workId === undefined ? "refs/candyland/" : `refs/candyland/${workId}/`;
  const listing = await git.read(["for-each-ref", "--sort=-committerdate", "--format=%(objectname)", prefix]);
  return new Set(listing.match(/\w+/g));
}

/** Those of `commits` that the clone must ask for. */
export async function commitsMissing(clone: Clone, commits: string[]): Promise<string[]> {
  const wanted = [...new Set(commits)];
  if (wanted.length === 0 || lacksHistory(clone)) return wanted;
  const complete = await (existsSync(clone.lfsStorage) ? keptCommits(clone) : commitsPresent(clone.git, wanted));
  return wanted.filter((commit) => !complete.has(commit));
}

/**
 * The newest commits of all work in the clone, to offer as haves. A sidecar names one work, since a worker that knows
 * the hash of another work's commit could name it in a row, and so have it sent.
 */
export async function tipsOf(clone: Clone, workId?: string): Promise<string[]> {
  return lacksHistory(clone) ? [] : [...(await keptCommits(clone, workId))].slice(0, MOST_TIPS);
}

/**
 * What `receivePack` needs to have `wants`: their files in Git LFS, if there are any, and then a git pack. Haves that
 * the clone lacks are ignored. The stream fails if git does, and destroying it ends git.
 */
export async function packOf(clone: Clone, request: PackRequest): Promise<Readable> {
  const { wants } = request;
  const haves = await requireCommits(clone.git, wants, request.haves);
  const revisions = asLines([...wants, ...haves.map((commit) => `^${commit}`)]);
  if (isPartial(clone)) await fetchOmittedObjects(clone, revisions);

  async function* parts() {
    yield* lfsFilesFor(clone, wants, haves);
    const flags = ["--revs", "--thin", "--delta-base-offset", "--stdout", "--quiet"];
    yield* clone.git.stream(["pack-objects", ...flags], revisions);
  }
  return Readable.from(parts(), { objectMode: false });
}

/** A worker has no remote to ask for what a partial clone omits, and git alone would fetch it one object at a time. */
async function fetchOmittedObjects(clone: Clone, revisions: string): Promise<void> {
  const git = clone.git.withoutTimeout();
  const list = ["rev-list", "--objects", "--quiet", "--missing=print", "--stdin"];
  const flags = ["--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--filter=blob:none", "--stdin"];
  // The trees that the first round fetches may name further blobs.
  for (let round = 0; round < 2; round++) {
    const omitted = await git.read(list, { input: revisions, maxBytes: Number.POSITIVE_INFINITY });
    if (omitted === "") return;
    const result = await git.online(["fetch", "--quiet", ...flags, "--", await promisorOf(clone)], {
      input: `${omitted.replaceAll("?", "")}\n`,
      config: [["fetch.negotiationAlgorithm", "noop"]],
    });
    if (result.code === 0) continue;
    throw new Blocked(
      "fetch-failed",
      `The files that your partial clone omits could not be fetched: ${outputOf(result)}`,
    );
  }
}

async function promisorOf({ git }: Clone): Promise<string> {
  const setting = (await git.settings()).find(
    ({ key, value }) => /^remote\..+\.promisor$/.test(key) && value === "true",
  );
  return setting?.key.slice("remote.".length, -".promisor".length) ?? "origin";
}
