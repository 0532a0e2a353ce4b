import { itemOf, type RepoDiff, routes, type WorkRecord } from "@candyland/contracts";
import { Command } from "commander";
import { BadInput, Failure } from "../cli/exit.ts";
import { examples } from "../cli/help.ts";
import { idArgument } from "../cli/input.ts";
import { type OutputFormat, stderr, stdout } from "../cli/output.ts";
import { patchLines } from "../render/patch.ts";
import { proposedPrLines } from "../render/proposed-pr.ts";
import { call } from "../sidecar/client.ts";
import { ensureUp } from "../sidecar/ensure-up.ts";
import { fetchWork } from "../sidecar/work.ts";

interface Options extends OutputFormat {
  repo?: string;
}

export const command = new Command("diff")
  .summary("show what the work has changed")
  .description(
    "Show what the work has changed; for a quest, what its runs that wait for approval have. " +
      "Work that waits for approval also shows the text of its pull request. " +
      "In a pipe, the output is a patch for `git apply`.",
  )
  .addArgument(idArgument())
  .option("--repo <name>", "only the changes in this repository")
  .option("--json", "print the diffs as a JSON array")
  .addHelpText("after", examples("diff r-4k7", "diff r-4k7 --repo api | git apply"))
  .action(async (id: string, { repo, json }: Options) => {
    const sidecar = await ensureUp();
    const work = await fetchWork(sidecar, id);
    const names = work.repos.map(({ name }) => name);
    if (repo !== undefined && !names.includes(repo)) {
      throw new BadInput(`${work.id} has no repo "${repo}"; it has ${names.join(", ")}`);
    }

    // Only `git apply` has a use for the data of binary files.
    const binary = String(json || !stdout.stream.isTTY);
    const { items } = await call(sidecar, routes.diff, { params: itemOf(work.id), input: { binary } });
    const diffs = items.filter((diff) => diff.patch !== "" && diff.repo === (repo ?? diff.repo));
    if (json) return stdout.json(diffs);
    if (diffs.length === 0) return stderr.say(nothingIn(work));

    for (const diff of diffs) {
      if (diffs.length > 1 || diff.workId !== work.id) stderr.print([{ text: sourceOf(diff, work), tone: "warning" }]);
      if (diff.proposedPr) stderr.print(proposedPrLines(diff.proposedPr));
      if (stdout.stream.isTTY) stdout.print(patchLines(diff.patch));
      else stdout.writeUnsanitised(diff.patch);
    }
    const cut = diffs.find(({ truncated }) => truncated);
    if (cut)
      throw new Failure(`the diff of ${sourceOf(cut, work)} was too large and is cut; its commit is ${cut.commit}`);
  });

const sourceOf = ({ workId, repo, taskId }: RepoDiff, { id }: WorkRecord) =>
  [workId !== id && workId, repo, taskId && `task ${taskId}`].filter(Boolean).join(", ");

const nothingIn = ({ id, kind }: WorkRecord) =>
  kind === "quest"
    ? `No change of ${id} waits for approval. Give a run's id to see what that run has changed.`
    : `${id} has no finished change to show.`;
