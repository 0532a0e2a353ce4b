import { z } from "zod";
import type { Root } from "../clone/root.ts";
import { readCiFile, type Step } from "./steps.ts";

const FILE = ".gitlab-ci.yml";

const Script = z.union([z.string(), z.array(z.union([z.string(), z.array(z.string())]))]);

/** A job that must pass, and that nobody has to start by hand. */
const RequiredJob = z.object({
  before_script: Script.default([]),
  script: Script,
  allow_failure: z.literal(false).optional(),
  when: z.enum(["on_success", "always"]).optional(),
});

/** One step for each job, since a job's lines share a shell. `include`, `extends` and `rules` are not followed. */
export async function gitlabSteps(root: Root): Promise<Step[]> {
  if (!root.files.includes(FILE)) return [];
  const entries = (await readCiFile(root, FILE, z.record(z.string(), z.unknown()))) ?? {};
  return Object.entries(entries).flatMap(([name, entry]) => {
    const job = RequiredJob.safeParse(entry).data;
    const isTemplate = name.startsWith(".");
    if (!job || isTemplate) return [];
    return { folder: ".", script: [job.before_script, job.script].flat(2).join("\n") };
  });
}
