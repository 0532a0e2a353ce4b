import type { Launch } from "./preflight.ts";
import { asRefusal, badInput } from "./refusals.ts";

/** The open pull request that `--pr` names, and the repository that it goes into. */
export async function readNamedPr({ spec, forge }: Launch, number: number) {
  const [repo, ...others] = spec.repos;
  if (!repo?.hosted || others.length > 0) throw badInput("--pr takes exactly one repo, and it must be on GitHub.");
  const pr = await forge.conversations.readPr(repo.hosted, number).catch(asRefusal);
  if (pr.state !== "open") throw badInput(`Pull request ${number} is ${pr.state}.`);
  return { ...pr, hosted: repo.hosted };
}
