import { run } from "@candyland/process";
import { z } from "zod";
import { git } from "../git.ts";
import { requireServer, type Trial } from "./trial.ts";

const Branch = z.object({ ref: z.string() }).transform(({ ref }) => ref);
const Pull = z.object({
  number: z.number(),
  title: z.string(),
  body: z.string().nullable(),
  state: z.string(),
  draft: z.boolean(),
  head: Branch,
  base: Branch,
});

const MergeRequest = z
  .object({
    iid: z.number(),
    title: z.string(),
    description: z.string().nullable(),
    state: z.string(),
    draft: z.boolean(),
    source_branch: z.string(),
    target_branch: z.string(),
  })
  .transform(({ iid, description, source_branch, target_branch, ...same }) => ({
    ...same,
    number: iid,
    body: description,
    head: source_branch,
    base: target_branch,
  }));

const LISTS = {
  github: { program: "gh", sign: "#", item: Pull, path: (name: string) => `repos/${name}/pulls` },
  gitlab: {
    program: "glab",
    sign: "!",
    item: MergeRequest,
    path: (name: string) => `projects/${encodeURIComponent(name)}/merge_requests`,
  },
};

/** Each pull request, or those with that number, as its reviewer would get it: text, commits and diff. */
export async function describePulls(trial: Trial, wanted: number | undefined): Promise<string> {
  await requireServer(trial);
  const { env, folder, repos } = trial;
  const texts: string[] = [];
  for (const { forge, fullName, remote } of repos) {
    const { program, sign, item, path } = LISTS[forge];
    const args = ["api", `${path(fullName)}?state=all&per_page=100`];
    const { code, stdout, stderr } = await run(program, args, { cwd: folder, env, timeoutMs: 60_000 });
    if (code !== 0) throw new Error(`${program} ${args.join(" ")} failed: ${stderr}`);
    for (const { number, title, body, state, draft, head, base } of z.array(item).parse(JSON.parse(stdout))) {
      if (wanted !== undefined && number !== wanted) continue;
      texts.push(
        `===== ${fullName}${sign}${number}, ${state}${draft ? ", draft" : ""}: ${head} into ${base}`,
        `${title}\n\n${body ?? ""}`,
        `----- commits\n${await git(remote, env, "log", "--stat", `${base}..${head}`, "--")}`,
        `----- diff\n${await git(remote, env, "diff", `${base}...${head}`, "--")}`,
      );
    }
  }
  return texts.join("\n") || "There is no such pull request.";
}
