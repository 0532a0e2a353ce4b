import { itemOf, routes, shortCommit, type WorkRecord, whatCommitsDo } from "@candyland/contracts";
import { Command } from "commander";
import { examples } from "../cli/help.ts";
import { idArgument } from "../cli/input.ts";
import { type OutputFormat, show } from "../cli/output.ts";
import { heading } from "../render/status/fields.ts";
import { field, type Line } from "../render/terminal/layout.ts";
import { call } from "../sidecar/client.ts";
import { ensureUp } from "../sidecar/ensure-up.ts";
import { homeOf } from "../sidecar/home.ts";

export const command = new Command("checkout")
  .summary("put work, as it stands, on a local branch")
  .description(
    "Put the work on a local branch in each repo, with the unfinished edits of its agents. It does not switch to that " +
      "branch, and the agents go on. What you commit there is taken in, checked and reviewed.",
  )
  .addArgument(idArgument())
  .option("--json", "print the record as JSON, with the local branches in `branches`")
  .addHelpText("after", examples("checkout r-4k7", "checkout r-4k7 --json"))
  .action(async (id: string, options: OutputFormat) => {
    const work = await call(await ensureUp(homeOf()), routes.checkout, { params: itemOf(id) });
    show(work, checkedOut, options);
  });

function checkedOut(work: WorkRecord): Line[] {
  const pathOf = (repo: string) => work.repos.find(({ name }) => name === repo)?.path ?? repo;
  return [
    heading(work),
    ...work.branches.map(({ repo, name, commit }) =>
      field("Branch", `${name} at ${shortCommit(commit)}, in ${pathOf(repo)}`, { noWrap: true }),
    ),
    ...work.notices.map((notice) => field("Notice", notice)),
    field("Next", `git switch ${work.branches[0]?.name}`, { noWrap: true }),
    field("", whatCommitsDo(work)),
  ];
}
