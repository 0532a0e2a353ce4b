import { existsSync } from "node:fs";
import { appendFile, copyFile, link, mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { writeConfig } from "../git/config.ts";
import type { Git } from "../git/git.ts";
import { asPackedRefs, type Refs } from "../git/reading/ref-files.ts";

/** Makes the clone of `source` at `path`. It is built under another name, so that a crash never leaves half a clone. */
export async function createClone(source: Git, path: string, refs: Refs): Promise<void> {
  const draft = `${path}.new`;
  await rm(draft, { recursive: true, force: true });
  await mkdir(dirname(draft), { recursive: true, mode: 0o700 });
  await copyHistory(source, draft);
  await writeFile(join(draft, "packed-refs"), asPackedRefs(refs));
  await appendFile(join(draft, "config"), "[extensions]\n\tworktreeConfig = true\n");
  writeConfig(join(draft, "config.worktree"), [["core.bare", "true"]]);
  await rename(draft, path);
}

/**
 * Creates a bare repository at `path` with the objects of `source`, hard-linked where possible. `git clone`
 * cannot do this for a source that is both shallow and partial: it requests objects that the source lacks.
 */
async function copyHistory(source: Git, path: string): Promise<void> {
  const where = ["--path-format=absolute", "--git-path", "objects", "--git-path", "shallow"];
  const [format, objects = "", shallow = ""] = (
    await source.read(["rev-parse", "--show-object-format", ...where])
  ).split("\n");

  const init = ["init", "--bare", "--quiet", "--template=", `--object-format=${format}`, "--", path];
  await source.read(init, { env: { GIT_DEFAULT_REF_FORMAT: "files" } });
  await linkAll(objects, join(path, "objects"));
  await copyAlternates(objects, join(path, "objects"));
  if (existsSync(shallow)) await copyFile(shallow, join(path, "shallow"));
}

/** Skips `info`, which contains only caches and the alternates file. */
async function linkAll(from: string, to: string): Promise<void> {
  for (const folder of (await readdir(from)).filter((name) => /^(pack|[\da-f]{2})$/.test(name))) {
    await mkdir(join(to, folder), { recursive: true });
    const files = (await readdir(join(from, folder))).filter((name) => /^(pack-|loose-|[\da-f]+$)/.test(name));
    for (const file of files) {
      const [original, copy] = [join(from, folder, file), join(to, folder, file)];
      await link(original, copy).catch(() => copyFile(original, copy));
    }
  }
}

async function copyAlternates(from: string, to: string): Promise<void> {
  const file = join("info", "alternates");
  if (!existsSync(join(from, file))) return;
  const folders = (await readFile(join(from, file), "utf8")).match(/^[^#\n].*/gm) ?? [];
  await writeFile(join(to, file), folders.map((folder) => `${resolve(from, folder)}\n`).join(""));
}
