import { existsSync, readFileSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { UsersKnowledge } from "@candyland/knowledge";
import { z } from "zod";
import { replaceFile } from "../../workspace/files/replace-file.ts";
import { GitConfig } from "../../workspace/mirror/git-config.ts";
import { Requirements } from "../remote/requirements.ts";

/* The file beside a copy's store. It is written last, so a folder without it holds half a copy. */

/** What a worker needs to admit a run again after a restart. */
export const Admitted = z.object({
  requirements: Requirements,
  knowledge: UsersKnowledge,
  checkouts: z.array(z.object({ name: z.string(), signs: z.boolean(), config: GitConfig })),
});
export type Admitted = z.infer<typeof Admitted>;

const fileIn = (folder: string) => join(folder, "admitted.json");

export const writeAdmitted = (folder: string, admitted: Admitted): void =>
  replaceFile(fileIn(folder), JSON.stringify(Admitted.parse(admitted)));

export const readAdmitted = (folder: string): Admitted =>
  Admitted.parse(JSON.parse(readFileSync(fileIn(folder), "utf8")));

/** When the sidecar last asked about the copy. It is 0 for half a copy. */
export const lastUsed = (folder: string): number => (existsSync(fileIn(folder)) ? statSync(fileIn(folder)).mtimeMs : 0);

export const markUsed = (folder: string): void => utimesSync(fileIn(folder), new Date(), new Date());
