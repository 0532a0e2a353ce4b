import { createHash, randomUUID } from "node:crypto";
import { createReadStream, createWriteStream, existsSync, statSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { Blocked } from "../../errors.ts";
import type { Clone } from "../clone/clone.ts";
import type { ClonedRepo } from "../clone/cloned-repo.ts";
import { outputOf } from "../git/git.ts";
import { transferLfsFiles } from "../git/lfs.ts";
import type { ByteReader } from "./byte-reader.ts";

/** In a transfer, each file of Git LFS follows a header with this mark, its SHA-256 and its size. */
const MARK = "LFS ";
const SIZE_DIGITS = 15;
const HEADER = /^LFS ([\da-f]{64})(\d{15})$/;
const HEADER_BYTES = MARK.length + 64 + SIZE_DIGITS;

const POINTER = /^version https:\/\/git-lfs\S+\r?\n(?:ext-.*\r?\n)*oid sha256:([\da-f]{64})/gm;
const MOST_POINTER_BYTES = 1024;

const pathOf = ({ lfsStorage }: Clone, id: string) => join(lfsStorage, "objects", id.slice(0, 2), id.slice(2, 4), id);

/** The ids of the LFS files that are in `wants` and in none of `haves`. Their history is not searched. */
async function idsIn({ git }: Clone, wants: string[], haves: string[]): Promise<Set<string>> {
  const trees = [...wants, ...haves.map((commit) => `^${commit}`)].map((commit) => `${commit}^{tree}\n`);
  const flags = ["--objects", "--no-object-names", `--filter=blob:limit=${MOST_POINTER_BYTES}`, "--stdin"];
  const maxBytes = Number.POSITIVE_INFINITY;
  const objects = await git.read(["rev-list", ...flags], { input: trees.join(""), maxBytes });
  const contents = await git.read(["cat-file", "--batch"], { input: `${objects}\n`, maxBytes });
  return new Set([...contents.matchAll(POINTER)].map(([, id = ""]) => id));
}

/** Fetches the LFS files of these commits that the user's machine lacks, since a worker never asks their server. */
export async function fetchLfsFiles(repo: ClonedRepo, commits: string[]): Promise<void> {
  const { clone, spec } = repo;
  if (!spec.usesLfs || !spec.remote) return;
  await repo.inheritedConfig();
  for (const commit of commits) {
    if ([...(await idsIn(clone, [commit], []))].every((id) => existsSync(pathOf(clone, id)))) continue;
    const result = await transferLfsFiles(repo, "fetch", spec.remote, commit);
    if (result.code === 0) continue;
    throw new Blocked("fetch-failed", `The LFS files of ${spec.name} could not be fetched: ${outputOf(result)}`);
  }
}

/** Leaves out a file that the clone lacks: a text may only look like a pointer, and git reports one that is needed. */
export async function* lfsFilesFor(clone: Clone, wants: string[], haves: string[]): AsyncGenerator<Buffer> {
  if (!existsSync(clone.lfsStorage)) return;
  for (const id of await idsIn(clone, wants, haves)) {
    const size = statSync(pathOf(clone, id), { throwIfNoEntry: false })?.size;
    if (size === undefined) continue;
    yield Buffer.from(MARK + id + String(size).padStart(SIZE_DIGITS, "0"));
    yield* createReadStream(pathOf(clone, id));
  }
}

/** Stores the LFS files at the start of a transfer. */
export async function receiveLfsFiles(clone: Clone, reader: ByteReader): Promise<void> {
  while ((await reader.peek(MARK.length)).toString() === MARK) {
    const [, id, size] = (await reader.read(HEADER_BYTES)).toString().match(HEADER) ?? [];
    if (!id || !existsSync(clone.lfsStorage)) throw new Error("The transfer of commits has an unexpected LFS file.");
    await store(pathOf(clone, id), id, reader.chunks(Number(size)));
  }
}

async function store(file: string, id: string, chunks: AsyncIterable<Buffer>): Promise<void> {
  const draft = join(dirname(file), `tmp_obj_${randomUUID()}`);
  const hash = createHash("sha256");
  try {
    await mkdir(dirname(file), { recursive: true });
    await pipeline(chunks, createWriteStream(draft));
    await pipeline(createReadStream(draft), hash);
    if (hash.digest("hex") !== id) throw new Error(`The LFS file ${id} arrived damaged.`);
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}
