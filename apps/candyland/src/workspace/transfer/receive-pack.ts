import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import type { Clone } from "../clone/clone.ts";
import { removeFolder } from "../files/folders.ts";
import type { Git } from "../git/git.ts";
import { placeObject } from "../storage/object-files.ts";
import { ByteReader } from "./byte-reader.ts";
import { receiveLfsFiles } from "./lfs-files.ts";
import { requireCommits } from "./packs.ts";
import { keepReceived } from "./saved-refs.ts";
import { deepen, lacksHistory } from "./shallow.ts";

/** Old versions of git and other tools left these harmless faults in the history of many real repos. */
const TOLERATED_FAULTS = `
  badDate badDateOverflow badEmail badFilemode badName badTimezone missingEmail missingNameBeforeEmail
  missingSpaceBeforeDate missingSpaceBeforeEmail multipleAuthors nulInCommit nullSha1 treeNotSorted zeroPaddedDate
  zeroPaddedFilemode`.match(/\w+/g);
const STRICT = `--strict=${TOLERATED_FAULTS?.map((fault) => `${fault}=ignore`).join(",")}`;

const HEADER_BYTES = 12;
/** As in git, a smaller pack is unpacked, since every pack slows every later command. */
const FEWEST_OBJECTS_OF_PACK = 100;

/**
 * Stores what `packOf` made, and keeps `wants` under refs of the work. The pack is untrusted. Its objects join the
 * clone only once all are sound and all that they name is there, so a commit that the clone has is always complete.
 */
export async function receivePack(
  clone: Clone,
  pack: Readable,
  { workId, wants }: { workId: string; wants: string[] },
): Promise<void> {
  const reader = new ByteReader(pack);
  const objects = join(clone.path, "objects");
  const isDeepening = lacksHistory(clone);
  // `git prune` deletes a folder with this prefix if a crash leaves it.
  const quarantine = await mkdtemp(join(objects, "tmp_objdir-incoming-"));
  try {
    await Promise.all(["info", "pack"].map((name) => mkdir(join(quarantine, name))));
    await writeFile(join(quarantine, "info", "alternates"), "..\n");
    const git = clone.git.withoutTimeout().in(clone.path, { GIT_OBJECT_DIRECTORY: quarantine });
    await receiveLfsFiles(clone, reader);
    await storeObjects(git, reader);
    await requireCommits(git, wants);
    await moveObjects(quarantine, objects);
    await keepReceived(clone, workId, wants);
    if (isDeepening) await deepen(clone);
  } finally {
    await reader.drain().catch(() => {});
    await removeFolder(quarantine);
  }
}

/** With `--strict`, git refuses an object that is malformed, or that names one which is missing. */
async function storeObjects(git: Git, reader: ByteReader): Promise<void> {
  const count = (await reader.peek(HEADER_BYTES)).readUInt32BE(8);
  const command = count < FEWEST_OBJECTS_OF_PACK ? ["unpack-objects", "-q"] : ["index-pack", "--stdin", "--fix-thin"];
  const input = Readable.from(reader.rest(), { objectMode: false });
  await git.read([...command, STRICT], { input }).catch((error) => {
    throw input.errored ?? error;
  });
}

async function moveObjects(from: string, to: string): Promise<void> {
  for (const folder of (await readdir(from)).filter((name) => name !== "info")) {
    // git sees a pack once it has its index.
    const files = await readdir(join(from, folder));
    for (const file of files.sort((a, b) => Number(a.endsWith(".idx")) - Number(b.endsWith(".idx")))) {
      if (!existsSync(join(to, folder, file))) placeObject(join(from, folder, file), join(to, folder, file));
    }
  }
}
